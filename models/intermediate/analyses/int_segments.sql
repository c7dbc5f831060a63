-- The segments that each scored user is in: 'all', and those of the workspace.
select distinct
    user_id,
    'all' as segment,
    'all' as segment_value
from {{ ref('int_user_scores') }}

union distinct

select
    {{ user_id('platform', 'user_name') }} as user_id,
    name as segment,
    value as segment_value
from {{ ref('workspace_segments') }}

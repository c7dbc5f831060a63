-- The segments that each scored user is in: 'all', and those of the workspace.
select distinct
    user_id,
    'all' as segment,
    'all' as segment_value
from {{ ref('int_scoped_scores') }}

union distinct

select
    users.user_id,
    segments.name as segment,
    segments.value as segment_value
from {{ source('workspace', 'segments') }} as segments
inner join {{ ref('int_users') }} as users on {{ is_named('users', 'segments') }}

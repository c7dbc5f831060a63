-- The workspace's outcomes on user keys. One that is only ever 0 or 1 is a rate.
select
    platform,
    {{ user_id('platform', 'user_name') }} as user_id,
    name,
    value,
    max(case when value in (0, 1) then 0 else 1 end) over (partition by platform, name)
    = 0 as is_rate
from {{ ref('workspace_outcomes') }}

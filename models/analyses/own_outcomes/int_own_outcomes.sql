-- The workspace's outcomes on user keys. One that is only ever 0 or 1 is a rate.
with

outcomes as (
    select
        *,
        max(case when value in (0, 1) then 0 else 1 end)
            over (partition by platform, name)
        = 0 as is_rate
    from {{ source('workspace', 'outcomes') }}
)

select
    outcomes.platform,
    users.user_id,
    outcomes.name,
    outcomes.value,
    outcomes.is_rate
from outcomes
inner join {{ ref('int_users') }} as users on {{ is_named('users', 'outcomes') }}

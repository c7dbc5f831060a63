-- A trial is a community joined; it succeeds if the user stays in every period.
{{ config(materialized='ephemeral') }}

select
    joins.platform,
    'community_retention' as claim,
    true as is_rate,
    joins.user_id,
    histories.stratum,
    count(*) as trials,
    1e0 * count(
        case
            when joins.periods_running >= periods.community_retention_periods then 1
        end
    ) as total
from {{ ref('int_new_memberships') }} as joins
inner join {{ ref('int_periods') }} as periods on joins.platform = periods.platform
inner join {{ ref('int_user_histories') }} as histories
    on joins.user_id = histories.user_id
where joins.status = 'measured'
group by joins.platform, joins.user_id, histories.stratum

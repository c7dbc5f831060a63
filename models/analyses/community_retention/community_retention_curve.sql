with

users as (
    select
        joins.platform,
        scores.gs_quartile,
        steps.months_running,
        count(*) as trials,
        count(
            case
                when (joins.month_bits + 1) % steps.modulus = 0 then 1
            end
        ) as total
    from {{ ref('int_new_memberships') }} as joins
    inner join {{ ref('int_prior_scores') }} as scores on joins.user_id = scores.user_id
    -- The first k bits are all set when adding one carries past them.
    cross join (values (1, 2), (2, 4), (3, 8), (4, 16), (5, 32), (6, 64))
        as steps (months_running, modulus)
    group by joins.platform, scores.gs_quartile, steps.months_running, joins.user_id
),

rates as (
    {{ estimates('users', ['platform', 'gs_quartile', 'months_running']) }}
)

select
    platform,
    gs_quartile,
    months_running,
    users,
    n,
    estimate as rate,
    ci_low,
    ci_high
from rates

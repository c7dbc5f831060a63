-- Each user's outcomes over all strata, beside the score that they are set against.
with

totals as (
    select
        platform,
        claim,
        scope,
        is_rate,
        user_id,
        cast(sum(trials) as bigint) as trials,
        sum(total) as total
    from {{ ref('int_observations') }}
    where claim not like 'method:%'
    group by platform, claim, scope, is_rate, user_id
)

select
    totals.*,
    scores.gs_quartile,
    scores.gs_decile,
    scores.activity_bin
from totals
inner join {{ ref('int_scoped_scores') }} as scores
    on totals.user_id = scores.user_id and totals.scope = scores.scope
where scores.replicate = 0

{% set keys = ['platform', 'method', 'split', 'score_group'] %}

with

grouped as (
    select
        precisions.platform,
        precisions.method,
        splits.split,
        {{ score_group('scores') }} as score_group,
        1 as trials,
        precisions.average_precision as total,
        precisions.average_precision - rival.average_precision as gain
    from {{ ref('int_precisions') }} as precisions
    inner join {{ ref('int_precisions') }} as rival
        on
            precisions.user_id = rival.user_id
            and rival.method = 'collaborative_filtering'
    inner join {{ ref('int_prior_scores') }} as scores
        on precisions.user_id = scores.user_id
    cross join {{ splits() }}
),

paired as (
    select
        {{ keys | join(', ') }},
        trials,
        gain as total
    from grouped
),

means as (
    {{ estimates('grouped', keys, is_rate='false') }}
),

gains as (
    {{ estimates('paired', keys, is_rate='false') }}
)

select
    {{ keys | join(', ') }},
    means.n,
    means.estimate as map_at_10,
    means.ci_low,
    means.ci_high,
    gains.estimate as gain_over_cf,
    gains.ci_low as gain_low,
    gains.ci_high as gain_high
from means
inner join gains using ({{ keys | join(', ') }})

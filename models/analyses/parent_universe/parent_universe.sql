with

grouped as (
    select
        scores.platform,
        measures.measure,
        splits.split,
        {{ score_group('scores') }} as score_group,
        1 as trials,
        case measures.measure
            when 'universe_score' then universes.universe_score
            else universes.mean_parent_score
        end as total
    from {{ ref('int_parent_universes') }} as universes
    inner join {{ ref('int_whole_scores') }} as scores
        on universes.user_id = scores.user_id
    cross join {{ splits() }}
    cross join (values ('universe_score'), ('mean_parent_score')) as measures (measure)
),

means as (
    {{ estimates(
        'grouped', ['platform', 'measure', 'split', 'score_group'], is_rate='false'
    ) }}
)

select
    platform,
    measure,
    split,
    score_group,
    n,
    estimate as mean,
    ci_low,
    ci_high
from means

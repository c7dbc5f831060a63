with

scores as (
    select
        platform,
        starting_quartile,
        {{ month_date('month_id') }} as month,
        1 as trials,
        corrected_score as total
    from {{ ref('int_stable_scores') }}
    where starting_quartile is not null
),

means as (
    {{ estimates(
        'scores', ['platform', 'starting_quartile', 'month'], is_rate='false'
    ) }}
)

select
    platform,
    starting_quartile,
    month,
    n,
    estimate as mean_score,
    ci_low,
    ci_high
from means

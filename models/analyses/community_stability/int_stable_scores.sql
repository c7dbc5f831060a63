-- Ranked communities' scores in whole months, with their quartile in the first
-- whole month that ranks at least eight.
with

scores as (
    select ranks.*
    from {{ ref('int_ranked_monthly_communities') }} as ranks
    inner join {{ ref('int_ready') }} as ready
        on ranks.platform = ready.platform and ready.analysis = 'community_stability'
    inner join {{ ref('int_months') }} as months
        on ranks.platform = months.platform and ranks.month_id = months.month_id
    where months.is_whole and ranks.gs_quartile is not null
    qualify count(*) over (partition by ranks.platform, ranks.month_id) >= 8
),

spans as (
    select
        platform,
        min(month_id) as first_month_id,
        max(month_id) as last_month_id
    from scores
    group by platform
    having min(month_id) < max(month_id)
)

select
    scores.platform,
    scores.community_id,
    scores.month_id,
    scores.gs_score,
    starts.gs_quartile as starting_quartile,
    scores.month_id = spans.last_month_id as is_last_month
from scores
inner join spans on scores.platform = spans.platform
left join scores as starts
    on
        scores.community_id = starts.community_id
        and spans.first_month_id = starts.month_id

-- Ranked communities' corrected scores in whole months, with their quartile in the
-- first whole month that ranks at least eight. An uncorrected score would follow how
-- busy the month was.
with

scores as (
    select
        ranks.platform,
        ranks.community_id,
        ranks.month_id,
        ranks.corrected_score
    from {{ ref('int_ranked_monthly_communities') }} as ranks
    inner join {{ ref('int_ready') }} as ready
        on ranks.platform = ready.platform and ready.analysis = 'community_stability'
    inner join {{ ref('int_months') }} as months
        on ranks.platform = months.platform and ranks.month_id = months.month_id
    where
        months.is_whole
        and ranks.gs_quartile is not null
        and ranks.corrected_score is not null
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
),

starts as (
    select
        scores.community_id,
        {{ percentile('scores.corrected_score', ['scores.platform']) }} as standing
    from scores
    inner join spans
        on scores.platform = spans.platform and scores.month_id = spans.first_month_id
)

select
    scores.platform,
    scores.community_id,
    scores.month_id,
    scores.corrected_score,
    {{ percentile_group('starts.standing', 4) }} as starting_quartile,
    spans.first_month_id,
    scores.month_id = spans.last_month_id as is_last_month
from scores
inner join spans on scores.platform = spans.platform
left join starts on scores.community_id = starts.community_id

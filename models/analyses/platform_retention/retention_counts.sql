with

units as (
    select
        platform,
        'community_retention' as analysis,
        user_id,
        status
    from {{ ref('int_new_memberships') }}

    union all

    select
        platform,
        'platform_retention' as analysis,
        user_id,
        status
    from {{ ref('int_user_histories') }}
)

select
    units.platform,
    units.analysis,
    scores.gs_quartile,
    units.status,
    count(*) as n
from units
inner join {{ ref('int_ready') }} as ready
    on units.platform = ready.platform and units.analysis = ready.analysis
inner join {{ ref('int_prior_scores') }} as scores on units.user_id = scores.user_id
group by units.platform, units.analysis, scores.gs_quartile, units.status

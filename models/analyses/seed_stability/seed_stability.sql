with

scores as (
    select
        platform,
        'users' as subject,
        replicate,
        user_id as id,
        gs_score,
        gs_quartile
    from {{ ref('int_ranked_scores') }}

    union all

    select
        platform,
        'communities' as subject,
        replicate,
        community_id as id,
        gs_score,
        gs_quartile
    from {{ ref('int_community_scores') }}
    where gs_quartile is not null
)

select
    other.platform,
    other.subject,
    other.replicate,
    count(*) as n,
    {{ correlation('published.gs_score', 'other.gs_score') }} as correlation,
    avg(abs(other.gs_score - published.gs_score)) as mean_score_change,
    avg(case when other.gs_quartile = published.gs_quartile then 0e0 else 1e0 end)
        as quartile_change_share
from scores as other
inner join scores as published
    on other.id = published.id and other.subject = published.subject
where other.replicate > 0 and published.replicate = 0
group by other.platform, other.subject, other.replicate

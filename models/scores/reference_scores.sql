-- The scores that users' percentiles are taken among.
with

pinned as (select * from {{ source('workspace', 'reference') }})

select
    platform,
    gs_score,
    users
from pinned

union all

select
    scores.platform,
    scores.gs_score,
    count(*) as users
from {{ ref('int_whole_scores') }} as scores
where scores.platform not in (select pinned.platform from pinned)
group by scores.platform, scores.gs_score

with

scores as (
    select
        scores.platform,
        case
            when scores.communities < 3 then '2'
            when scores.communities <= 5 then '3-5'
            when scores.communities <= 11 then '6-11'
            when scores.communities <= 31 then '12-31'
            else '32+'
        end as community_group,
        least(floor(round(scores.gs_score * 1e6) / 20000), 49) as bin
    from {{ ref('int_whole_scores') }} as scores
    inner join {{ ref('int_ready') }} as ready
        on scores.platform = ready.platform and ready.analysis = 'distribution'
),

bins as (
    select
        platform,
        community_group,
        bin,
        count(*) as users,
        cast(sum(count(*)) over (partition by platform, community_group) as bigint) as n
    from scores
    group by platform, community_group, bin
)

select
    platform,
    community_group,
    bin / 50e0 as score_from,
    (bin + 1) / 50e0 as score_to,
    users,
    n,
    1e0 * users / n as share,
    {{ wilson('1e0 * users / n', 'n', '-') }} as ci_low,
    {{ wilson('1e0 * users / n', 'n', '+') }} as ci_high
from bins

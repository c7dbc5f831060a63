-- Stretches of days in which data is missing: all of it or, where there is a
-- `community_id`, that community's. The time before and after the data is one too.
with

days as (select * from {{ ref('int_days') }}),

stated as (
    select
        holes.platform,
        case
            when holes.community is null then null
            else coalesce(communities.community_id, {{ fail(
                "'The var `holes` names ' || holes.community || ', which is no '
                || 'community of ' || holes.platform || '.'"
            ) }})
        end as community_id,
        {{ day_id('holes.first_day') }} as first_day_id,
        {{ day_id('holes.last_day') }} as last_day_id
    from {{ source('workspace', 'holes') }} as holes
    left join {{ ref('int_communities') }} as communities
        on
            holes.platform = communities.platform
            and {{ name_key('holes.platform', 'holes.community') }}
            = communities.community_key
),

months as (
    select
        platform,
        community_id,
        month_id
    from {{ ref('int_community_months') }}
    where is_missing

    union all

    select
        platform,
        null as community_id,
        month_id
    from {{ ref('int_months') }}
    where is_thin or problem = 'no data'
)

select * from stated

union distinct

select
    platform,
    community_id,
    {{ day_id(month_date('month_id')) }} as first_day_id,
    {{ day_id(month_date('month_id + 1')) }} - 1 as last_day_id
from months

union distinct

select
    platform,
    null as community_id,
    day_id + case when next_day_id is null then usual_gap else 1 end as first_day_id,
    coalesce(next_day_id - 1, 99999) as last_day_id
from days
where next_day_id is null or next_day_id - day_id > long_silence

union distinct

select
    platform,
    null as community_id,
    -99999 as first_day_id,
    day_id - usual_gap as last_day_id
from days
where previous_day_id is null

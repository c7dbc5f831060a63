-- Actions per user, community and period, on each platform with a cutoff. Calendar
-- months are in stg_activity already; any other periods are counted from the days.
{{ config(materialized='view') }}

with

days as (
    select
        platform,
        period_number,
        {{ each_integer('first_day_id', 'last_day_id') }} as day_id
    from {{ ref('int_timeline') }}
    where month_id is null
)

select
    activity.platform,
    activity.user_id,
    activity.community_id,
    timeline.period_number,
    activity.actions,
    activity.stars,
    activity.weight,
    activity.square_weight
from {{ ref('stg_activity') }} as activity
inner join {{ ref('int_timeline') }} as timeline
    on activity.platform = timeline.platform and activity.month_id = timeline.month_id

union all

select
    actions.platform,
    actions.user_id,
    aliases.community_id,
    days.period_number,
    cast(sum(actions.actions) as bigint) as actions,
    count(case when actions.kind = 'star' then 1 end) as stars,
    {{ weight_sums('actions') }}
from {{ ref('int_actions') }} as actions
inner join days
    on
        actions.platform = days.platform
        and {{ epoch_day('actions.epoch') }} = days.day_id
inner join {{ ref('int_community_aliases') }} as aliases
    on {{ is_alias_of('aliases', 'actions') }}
where actions.user_id is not null
group by actions.platform, actions.user_id, aliases.community_id, days.period_number

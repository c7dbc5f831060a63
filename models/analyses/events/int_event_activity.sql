-- The days around the events, for the people of the studies and their pools.
{{ config(materialized='batched_table') }}
{{ user_batches(ref('int_actions')) }}

with

needed as (
    select
        platform,
        day_id,
        max(pool_share) as pool_share
    from ({{ event_days() }}) as days
    group by platform, day_id
),

seeds as (
    select distinct
        platform,
        seed
    from {{ ref('int_event_windows') }}
),

named as (select distinct user_id from {{ ref('int_event_people') }}),

-- A user is in a pool if their draw is below its share. Whoever is in a study has none.
draws as (
    select
        users.user_id,
        case
            when named.user_id is null
                then {{ hash_key(['users.user_id', 'seeds.seed']) }} / pow(2, 63)
        end as draw
    from {{ ref('int_users') }} as users
    inner join seeds on users.platform = seeds.platform
    left join named on users.user_id = named.user_id
    where {{ in_batch('users') }}
)

select
    actions.platform,
    actions.user_id,
    draws.draw,
    needed.day_id,
    aliases.community_id,
    cast(sum(actions.actions) as bigint) as actions,
    {{ weight_sums('actions') }}
from {{ ref('int_actions') }} as actions
inner join needed
    on
        actions.platform = needed.platform
        and {{ epoch_day('actions.epoch') }} = needed.day_id
inner join draws on actions.user_id = draws.user_id
inner join {{ ref('int_community_aliases') }} as aliases
    on {{ is_alias_of('aliases', 'actions') }}
where
    coalesce(draws.draw, 0) < needed.pool_share
    and actions.actions > 0
    and {{ in_batch('actions') }}
group by
    actions.platform, actions.user_id, draws.draw, needed.day_id, aliases.community_id

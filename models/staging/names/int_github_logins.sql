-- The GitHub logins that do not simply name one account: renamed, or used again.
-- An account is known by its id; an event without one joins the earliest id seen
-- under its login. It is keyed by its first login, so that later months leave the key
-- alone, and shown under its last. A login that another account has gets `#id`.
with

logins as (
    select
        lower(user_name) as login,
        actor_id,
        min(user_name) as user_name,
        min(epoch) as first_epoch,
        max(epoch) as last_epoch,
        min(month_id) as first_month_id,
        max(month_id) as last_month_id
    from {{ ref('stg_github__actions') }}
    group by lower(user_name), actor_id
),

known as (
    select
        *,
        count(*) over (partition by actor_id) > 1
        or count(*) over (partition by login) > 1 as is_ambiguous,
        first_value(actor_id) over (
            partition by login order by first_epoch asc nulls last, actor_id asc
        ) as earliest_id
    from logins
    where actor_id is not null
),

ambiguous as (
    select * from known
    where is_ambiguous
),

keys as (
    select
        actor_id,
        case
            when actor_id = earliest_id then login
            else login || '#' || cast(actor_id as string)
        end as user_key
    from ambiguous
    qualify row_number() over (
        partition by actor_id order by first_epoch asc nulls last, login asc
    ) = 1
),

latest as (
    select *
    from ambiguous
    qualify row_number() over (
        partition by actor_id order by last_epoch desc nulls last, login asc
    ) = 1
),

accounts as (
    select
        latest.actor_id,
        keys.user_key,
        case
            when row_number() over (
                partition by latest.login
                order by latest.last_epoch desc nulls last, latest.actor_id desc
            ) = 1 then latest.user_name
            else latest.user_name || '#' || cast(latest.actor_id as string)
        end as user_name
    from latest
    inner join keys on latest.actor_id = keys.actor_id
),

owners as (
    select distinct
        login,
        earliest_id
    from ambiguous
)

select
    logins.login,
    logins.actor_id,
    {{ user_id("'github'", 'accounts.user_key') }} as user_id,
    accounts.user_name,
    accounts.user_key != logins.login as is_redirected,
    logins.first_month_id,
    logins.last_month_id
from logins
inner join owners on logins.login = owners.login
inner join accounts
    on coalesce(logins.actor_id, owners.earliest_id) = accounts.actor_id

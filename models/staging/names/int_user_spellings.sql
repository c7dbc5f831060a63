-- Each month's user names as they were spelled, with the key of the user that each
-- stands for, and the rule that leaves it out if it is not a person.
{{ config(materialized='monthly_table') }}
{{ month_batches(ref('int_record_plan'), source('landed', 'parts')) }}

with

spellings as (
    select
        platform,
        month_id,
        user_name,
        coalesce(actor_id, 0) as actor_id,
        cast(sum(case when left_out is null then actions else 0 end) as bigint)
            as actions
    from {{ ref('stg_records') }}
    group by platform, month_id, user_name, coalesce(actor_id, 0)
),

bots as (
    select
        settings.platform,
        {{ name_key('settings.platform', 'known.user_name') }} as user_key
    from {{ source('workspace', 'settings') }} as settings
    cross join {{ ref('bots') }} as known

    union distinct

    select
        platform,
        {{ name_key('platform', 'user_name') }} as user_key
    from {{ source('workspace', 'bots') }}
),

-- Hashing is slow, so each name is hashed once.
names as (
    select distinct
        platform,
        user_name,
        actor_id,
        {{ name_key('platform', 'user_name') }} as user_key
    from spellings
),

users as (
    select
        names.platform,
        names.user_name,
        names.actor_id,
        coalesce(logins.user_id, {{ user_id('names.platform', 'names.user_name') }})
            as user_id,
        case
            when names.user_name = '[deleted]' then 'by [deleted]'
            when
                bots.user_key is not null
                or names.user_name like '%[bot]'
                or (names.platform = 'github' and names.user_key = 'copilot')
                then 'by bots'
        end as left_out
    from names
    left join bots on names.user_key = bots.user_key and names.platform = bots.platform
    left join {{ ref('int_github_logins') }} as logins
        on
            case when names.platform = 'github' then names.user_key end = logins.login
            and names.actor_id = coalesce(logins.actor_id, 0)
)

select
    spellings.*,
    users.user_id,
    users.left_out
from spellings
inner join users
    on
        spellings.user_name = users.user_name
        and spellings.actor_id = users.actor_id
        and spellings.platform = users.platform

-- Each month's user names as they were spelled, with the key of the user that each
-- stands for, and the rule that leaves it out if it is not a person.
{{ config(materialized='monthly_table') }}
{{ month_batches(ref('int_record_plan')) }}

with

spellings as (
    select
        platform,
        month_id,
        user_name,
        cast(
            sum(case when left_out is null and not is_repeat then actions else 0 end)
            as bigint
        ) as actions
    from {{ ref('int_records') }}
    group by platform, month_id, user_name
),

-- Hashing is slow, so each name is hashed once.
names as (
    select distinct
        platform,
        user_name
    from spellings
),

users as (
    select
        names.platform,
        names.user_name,
        {{ user_id('names.platform', 'names.user_name') }} as user_id,
        case
            when names.user_name = '[deleted]' then 'by [deleted]'
            when bots.user_key is not null or names.user_name like '%[bot]'
                then 'by bots'
        end as left_out
    from names
    left join {{ ref('int_bots') }} as bots
        on
            {{ name_key('names.platform', 'names.user_name') }} = bots.user_key
            and names.platform = bots.platform
)

select
    spellings.*,
    users.user_id,
    users.left_out
from spellings
inner join users
    on spellings.user_name = users.user_name and spellings.platform = users.platform

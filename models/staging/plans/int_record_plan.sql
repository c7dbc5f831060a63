-- The months to count. A stamp changes with a month's records, with the rules that
-- leave some out, and with whom its GitHub logins stand for.
with

months as (
    select
        platform,
        month_id,
        cast(sum(records) as bigint) as records,
        bit_xor(stamp) as stamp
    from {{ ref('int_landed_months') }}
    where is_in_window
    group by platform, month_id
),

bots as (
    select bit_xor({{ hash_key(['user_name']) }}) as stamp
    from {{ ref('bots') }}
),

logins as (
    select
        months.platform,
        months.month_id,
        bit_xor(
            {{ hash_key(['logins.login', 'logins.actor_id', 'logins.user_id']) }}
        ) as stamp
    from {{ ref('int_github_logins') }} as logins
    inner join months
        on months.month_id between logins.first_month_id and logins.last_month_id
    where months.platform = 'github' and logins.is_redirected
    group by months.platform, months.month_id
)

select
    months.platform,
    months.month_id,
    months.records,
    cast({{ hash_key([
        'months.stamp', 'settings.rules_stamp', 'bots.stamp', 'logins.stamp'
    ]) }} as string) as stamp
from months
cross join bots
inner join {{ source('workspace', 'settings') }} as settings
    on months.platform = settings.platform
left join logins
    on months.platform = logins.platform and months.month_id = logins.month_id

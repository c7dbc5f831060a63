-- A month's replies depend on every earlier month, where their parents may be.
select
    platform,
    month_id,
    records,
    cast(
        bit_xor({{ hash_key(['stamp']) }}) over (
            partition by platform order by month_id
        ) as string
    ) as stamp
from {{ ref('int_activity_plan') }}
where platform in (
    select settings.platform
    from {{ source('workspace', 'settings') }} as settings
    where settings.analyses
)

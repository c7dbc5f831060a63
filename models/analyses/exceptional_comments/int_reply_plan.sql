-- A month's replies depend on every earlier month, where their parents may be.
select
    platform,
    month_id,
    records,
    cast(
        bit_xor(cast(stamp as bigint)) over (
            partition by platform order by month_id
        ) as string
    ) as stamp
from {{ ref('int_record_plan') }}
where platform in (
    select settings.platform
    from {{ source('workspace', 'settings') }} as settings
    where settings.analyses
)

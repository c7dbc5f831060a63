-- The months to read from landed/. A stamp changes with its files or its rules.
select
    platform,
    month_id,
    cast(sum(records) as bigint) as records,
    cast(bit_xor(stamp) as string) as stamp
from {{ ref('int_landed_months') }}
where is_in_window
group by platform, month_id

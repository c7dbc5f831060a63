-- Records left out, per dump and rule, whether at landing or in SQL.
select
    platform,
    dump,
    reason,
    records
from {{ source('landed', 'skips') }}

union all

select
    platform,
    dump,
    case
        when month_id = 0 then 'undated, with a month window set'
        else 'outside the month window'
    end as reason,
    cast(sum(records) as bigint) as records
from {{ ref('int_landed_months') }}
where not is_in_window
group by platform, dump, reason

union all

select
    platform,
    dump,
    left_out as reason,
    cast(sum(records) as bigint) as records
from {{ ref('int_record_counts') }}
where left_out is not null
group by platform, dump, left_out

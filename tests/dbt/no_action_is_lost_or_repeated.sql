-- Actions counted record by record must equal those summed through months, pairs
-- and communities. A join that dropped or repeated rows would break this.
with

records as (
    select
        platform,
        sum(actions) as actions
    from {{ ref('int_record_counts') }}
    where left_out is null
    group by platform
)

select platforms.platform
from {{ ref('platforms') }} as platforms
left join records on platforms.platform = records.platform
where platforms.actions != coalesce(records.actions, 0)

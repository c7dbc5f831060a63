-- Every file, and every model that stands in for files.
select
    platform,
    path,
    dump,
    status,
    records,
    rejected,
    bytes,
    note
from {{ source('landed', 'files') }}

union all

select
    settings.platform,
    settings.model as path,
    settings.model as dump,
    'model' as status,
    cast(coalesce(sum(months.records), 0) as bigint) as records,
    0 as rejected,
    cast(null as bigint) as bytes,
    cast(null as string) as note
from {{ source('workspace', 'settings') }} as settings
left join {{ ref('int_landed_months') }} as months
    on settings.platform = months.platform
where settings.model is not null
group by settings.platform, settings.model

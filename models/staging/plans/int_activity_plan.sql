-- A month's activity also depends on which repository its id-less events join.
with

joined as (
    select
        platform,
        max(last_month_id) as last_month_id,
        bit_xor({{ hash_key(['community', 'community_id']) }}) as stamp
    from {{ ref('int_community_aliases') }}
    where repo_id is null and resolved_repo_id is not null
    group by platform
)

select
    months.platform,
    months.month_id,
    months.records,
    concat_ws('/', months.stamp, cast(joined.stamp as string)) as stamp
from {{ ref('int_record_plan') }} as months
left join joined
    on
        months.platform = joined.platform
        and months.month_id <= joined.last_month_id

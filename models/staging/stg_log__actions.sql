-- The rows of any other platform's plain logs.
select
    platform,
    source,
    dump,
    line,
    {{ month_id('month') }} as month_id,
    time as epoch,
    user_name,
    community,
    cast(null as bigint) as repo_id,
    actions,
    0 as stars,
    true as is_comment,
    id,
    parent_id,
    score,
    cast(null as string) as left_out
from {{ landed_records(ref('landed_parts')) }}
where platform != 'reddit' and platform != 'github'

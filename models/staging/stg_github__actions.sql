-- GitHub pushes, opened pull requests, forks and stars, or a plain log of them.
select
    platform,
    source,
    dump,
    line,
    {{ month_id('month') }} as month_id,
    time as epoch,
    user_name,
    community,
    repo_id,
    actions,
    case when kind = 'star' then 1 else 0 end as stars,
    source = 'log' as is_comment,
    id,
    parent_id,
    score,
    cast(null as string) as left_out
from {{ landed_records(ref('landed_parts')) }}
where platform = 'github'

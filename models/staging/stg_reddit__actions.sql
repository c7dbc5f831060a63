-- Reddit comments and submissions, from dumps or from a plain log.
select
    records.platform,
    records.source,
    records.dump,
    records.line,
    {{ month_id('records.month') }} as month_id,
    records.time as epoch,
    records.user_name,
    records.community,
    cast(null as bigint) as repo_id,
    records.actions,
    0 as stars,
    records.kind != 'submission' as is_comment,
    records.id,
    records.parent_id,
    records.score,
    case
        when records.kind = 'submission' and not settings.include_submissions
            then 'submissions'
        when left(records.community, 2) in ('u_', 'U_') then 'on profile pages'
    end as left_out
from {{ landed_records(ref('landed_parts')) }} as records
cross join {{ ref('workspace_settings') }} as settings
where records.platform = 'reddit' and settings.platform = 'reddit'

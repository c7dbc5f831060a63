-- `kept` and `skipped` are counted apart, so that the test of their sum has force.
with

kept as (
    select
        platform,
        dump,
        cast(sum(records) as bigint) as records
    from {{ ref('int_record_counts') }}
    where left_out is null
    group by platform, dump
),

skipped as (
    select
        platform,
        dump,
        cast(sum(records) as bigint) as records
    from {{ ref('int_skipped_records') }}
    group by platform, dump
)

select
    files.platform,
    files.path,
    files.status,
    files.records,
    coalesce(kept.records, 0) as kept,
    coalesce(skipped.records, 0) as skipped,
    files.rejected,
    files.bytes,
    files.note
from {{ ref('int_files') }} as files
left join kept
    on
        files.platform = kept.platform
        and files.dump = kept.dump
        and files.status != 'copy'
left join skipped
    on
        files.platform = skipped.platform
        and files.dump = skipped.dump
        and files.status != 'copy'

select
    files.platform,
    files.path,
    skipped.reason,
    skipped.records
from {{ ref('int_skipped_records') }} as skipped
inner join {{ ref('int_files') }} as files
    on skipped.platform = files.platform and skipped.dump = files.dump
where files.status != 'copy'

select
    files.platform,
    files.path,
    rejects.line,
    rejects.reason
from {{ ref('landed_rejects') }} as rejects
inner join {{ ref('landed_files') }} as files
    on rejects.platform = files.platform and rejects.dump = files.dump
where files.status != 'copy'

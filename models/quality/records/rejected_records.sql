select
    files.platform,
    files.path,
    rejects.line,
    rejects.reason
from {{ source('landed', 'rejects') }} as rejects
inner join {{ ref('int_files') }} as files
    on rejects.platform = files.platform and rejects.dump = files.dump
where files.status != 'copy'

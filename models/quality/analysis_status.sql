-- Only the end of a run knows that every table is built and tested. Until then each
-- row says so; `finish_build` then fills the table from int_statuses.
select
    platform,
    analysis,
    false as is_computed,
    {{ literal(unfinished_reason()) }} as reason,
    false as may_leak,
    'unfinished' as build
from {{ ref('int_statuses') }}

-- Every landed month, and whether it lies in the month window.
with

parts as (
    select
        *,
        {{ month_id('month') }} as month_id
    from {{ ref('landed_parts') }}
)

select
    parts.platform,
    parts.month_id,
    parts.dump,
    parts.records,
    {{ hash_key([
        'parts.month_id', 'parts.path', 'parts.version', 'settings.rules_stamp'
    ]) }} as stamp,
    -- An undated row cannot be shown to lie inside a window.
    coalesce(
        (settings.start_month is null or parts.month >= settings.start_month)
        and (settings.end_month is null or parts.month <= settings.end_month),
        false
    ) as is_in_window
from parts
inner join {{ ref('workspace_settings') }} as settings
    on parts.platform = settings.platform

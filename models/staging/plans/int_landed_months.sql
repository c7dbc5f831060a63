-- Every month of every dump or model, and whether it lies in the month window.
with

parts as (
    select
        platform,
        month,
        dump,
        records,
        concat_ws('/', path, version) as content
    from {{ source('landed', 'parts') }}

    union all

    select
        platform,
        month,
        dump,
        count(*) as records,
        -- A sum, unlike an exclusive or, does not lose two equal rows.
        concat_ws('/', dump, cast(count(*) as string), cast(sum(cast({{ row_hash([
            'epoch', 'user_name', 'community', 'context', 'actions', 'weight',
            "concat(cast(id as string), '/')", 'parent_id', 'score',
        ]) }} as decimal(38, 0))) as string)) as content
    from {{ ref('stg_model__actions') }}
    group by platform, month, dump
)

select
    parts.platform,
    {{ month_id('parts.month') }} as month_id,
    parts.dump,
    parts.records,
    {{ hash_key(['parts.month', 'parts.content']) }} as stamp,
    -- An undated row cannot be shown to lie inside a window.
    coalesce(
        (settings.start_month is null or parts.month >= settings.start_month)
        and (settings.end_month is null or parts.month <= settings.end_month),
        false
    ) as is_in_window
from parts
inner join {{ source('workspace', 'settings') }} as settings
    on parts.platform = settings.platform

{#- Engines write a fraction differently, so it is hashed as whole millionths. -#}
{%- set hashed = ['epoch', 'user_name', 'community', 'context', 'actions', 'id', 'parent_id'] -%}
{%- for name in ['weight', 'score'] -%}
    {%- do hashed.append(
        'cast(floor(greatest(least(coalesce(' ~ name ~ ', -1), 1e12), -1e12) * 1e6) as bigint)'
    ) -%}
{%- endfor -%}

with

facts as (
    select
        platform,
        name,
        value
    from {{ ref('recorded_facts') }}

    union all

    -- A model has no files, so its rows are the input.
    select
        platform,
        'checksum.input' as name,
        md5(cast(sum(cast({{ hash_key(hashed) }} as decimal(38, 0))) as string)) as value
    from {{ ref('stg_model__actions') }}
    group by platform

    union all

    select
        platform,
        'cutoff' as name,
        cast(cutoff as string) as value
    from {{ ref('platforms') }}
)

select *
from facts
where value is not null

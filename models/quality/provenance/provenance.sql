{#- Engines write a fraction differently, so it is hashed as whole millionths. -#}
{%- set hashed = [
    'epoch', 'user_name', 'community', 'context', 'actions', 'id', 'parent_id'
] -%}
{%- for name in ['weight', 'score'] -%}
    {%- do hashed.append(
        'cast(floor(greatest(least(coalesce('
        ~ name ~ ', -1), 1e12), -1e12) * 1e6) as bigint)'
    ) -%}
{%- endfor -%}
{%- set resolved = [
    'cutoff', 'period', 'community_retention_periods', 'platform_retention_periods'
] -%}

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
        md5(
            cast(sum(cast({{ hash_key(hashed) }} as decimal(38, 0))) as string)
        ) as value
    from {{ ref('stg_model__actions') }}
    group by platform

    {% for name in resolved %}
        union all

        select
            platform,
            '{{ name }}' as name,
            cast({{ name }} as string) as value
        from {{ ref('int_periods') }}
        where cutoff is not null
    {% endfor %}
)

select *
from facts
where value is not null

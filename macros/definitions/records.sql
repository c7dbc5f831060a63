{# The columns that every source of actions has, from the columns of landed/. #}
{% macro action_columns() -%}
    platform,
    source,
    dump,
    line,
    month,
    {{ month_id('month') }} as month_id,
    time as epoch,
    user_name,
    community,
    kind,
    context,
    actions,
    weight,
    id,
    parent_id,
    score,
    scored_at
{%- endmacro %}


{# A select of no rows, with the columns of landed/. #}
{% macro no_records() -%}
    select
        {% for names, type in [
            ('platform source dump', 'string'),
            ('line', 'bigint'),
            ('month', 'date'),
            ('time', 'bigint'),
            ('user_name community kind context', 'string'),
            ('actions', 'bigint'),
            ('weight', 'double'),
            ('id parent_id', 'bigint'),
            ('score', 'double'),
            ('scored_at retrieved actor_id repo_id', 'bigint'),
        ] %}{% for name in names.split() -%}
            {{ ',' if name != 'platform' }} cast(null as {{ type }}) as {{ name }}
        {% endfor %}{% endfor %}
    where false
{%- endmacro %}


{# Whether a score was read within a day of posting, before votes had come in. #}
{% macro was_read_early(posted, read) -%}
    ({{ read }} - {{ posted }} < 86400)
{%- endmacro %}

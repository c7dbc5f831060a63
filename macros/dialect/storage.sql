{# How each engine keeps tables and stamps. #}

{% macro prepare_engine() %}
    {% do adapter.dispatch('prepare_engine', 'gs_warehouse')() %}
{% endmacro %}

{% macro duckdb__prepare_engine() %}
    {% set facts = call_python('facts') %}
    {% do adapter.execute(
        'set threads = ' ~ facts.threads ~ ";
        set memory_limit = '" ~ facts.sql_bytes ~ " bytes';
        create schema if not exists gs_internal;
        create table if not exists gs_internal.stamps (
            model string, part string, stamp string
        )"
    ) %}
{% endmacro %}


{# A stamp is text kept under a name and a key. Writing none removes one. #}
{% macro read_stamps(name) %}
    {% do return(adapter.dispatch('read_stamps', 'gs_warehouse')(name)) %}
{% endmacro %}

{% macro duckdb__read_stamps(name) %}
    {% do return(fromjson(run_query(
        'select json_group_object(part, stamp) from gs_internal.stamps where model = '
        ~ literal(name)
    )[0][0] or '{}')) %}
{% endmacro %}

{% macro write_stamps(name, stamps) %}
    {% do adapter.dispatch('write_stamps', 'gs_warehouse')(name, stamps) if stamps %}
{% endmacro %}

{% macro duckdb__write_stamps(name, stamps) %}
    {% set given -%}
        (from (
            select key as part, value ->> '$' as stamp
            from json_each({{ literal(tojson(stamps)) }})
        ))
    {%- endset %}
    {% do adapter.execute(
        'delete from gs_internal.stamps where model = ' ~ literal(name)
        ~ ' and part in (select part from ' ~ given ~ ');
        insert into gs_internal.stamps select ' ~ literal(name) ~ ', part, stamp from '
        ~ given ~ ' where stamp is not null'
    ) %}
{% endmacro %}


{# Makes the rows of all the selects the whole of `relation`, or leaves it as it was. #}
{% macro replace_table(relation, selects) %}
    {% do adapter.dispatch('replace_table', 'gs_warehouse')(relation, selects) %}
{% endmacro %}

{% macro duckdb__replace_table(relation, selects) %}
    {% set draft = make_intermediate_relation(relation) if selects[1:] else relation %}
    {% for select in selects %}
        {% do adapter.execute(
            ('create or replace table ' ~ draft ~ ' as ' if loop.first
            else 'insert into ' ~ draft ~ ' ') ~ select
        ) %}
    {% endfor %}
    {% if selects[1:] %}
        {% do adapter.execute(
            'drop table if exists ' ~ relation ~ '; alter table ' ~ draft
            ~ ' rename to ' ~ adapter.quote(relation.identifier)
        ) %}
    {% endif %}
{% endmacro %}


{% macro create_monthly_table(relation, sql) %}
    {% do adapter.dispatch('create_monthly_table', 'gs_warehouse')(relation, sql) %}
{% endmacro %}

{% macro duckdb__create_monthly_table(relation, sql) %}
    {% do replace_table(relation, ['select * from (' ~ sql ~ '\n) where false']) %}
{% endmacro %}


{% macro insert_months(relation, sql, batch) %}
    {% do adapter.dispatch('insert_months', 'gs_warehouse')(relation, sql, batch) %}
{% endmacro %}

{# The view of landed records opens only the files in the variable gs_parts. #}
{% macro duckdb__insert_months(relation, sql, batch) %}
    {% set parts = marked('parts', sql) %}
    {% if parts %}
        {% do adapter.execute(
            'set variable gs_parts = (select list(distinct '
            ~ literal(call_python('facts').root_pattern ~ '/') ~ ' || path) from ' ~ parts
            ~ ' where platform = ' ~ literal(batch.platform) ~ ' and '
            ~ month_id('month') ~ ' in (' ~ batch.month_ids | join(', ') ~ '))'
        ) %}
    {% endif %}
    {% do adapter.execute('insert into ' ~ relation ~ ' ' ~ sql) %}
    {% do adapter.execute('reset variable gs_parts') if parts %}
{% endmacro %}


{# What to select from, for all the records in landed/. #}
{% macro landed_parquet() %}
    {% do return(adapter.dispatch('landed_parquet', 'gs_warehouse')()) %}
{% endmacro %}

{% macro duckdb__landed_parquet() -%}
    read_parquet(
        coalesce(getvariable('gs_parts'), [{{ literal(
            call_python('facts').root_pattern ~ '/landed/parts/*.parquet'
        ) }}]),
        hive_partitioning = false
    )
{%- endmacro %}


{% macro keep_only_stamped_months(relation, name) %}
    {% do adapter.dispatch('keep_only_stamped_months', 'gs_warehouse')(relation, name) %}
{% endmacro %}

{% macro duckdb__keep_only_stamped_months(relation, name) %}
    {% for month in run_query(
        'from (select distinct platform, month_id from ' ~ relation ~ ")
        where month_id || ' ' || platform not in (
            select part from gs_internal.stamps where model = '" ~ name ~ "'
        )"
    ) %}
        {% do adapter.execute(
            'delete from ' ~ relation ~ ' where month_id = ' ~ month.month_id
            ~ ' and platform = ' ~ literal(month.platform)
        ) %}
    {% endfor %}
{% endmacro %}


{# Rows in a batch of months or of users. Models that run together share the memory. #}
{% macro batch_rows(kind) %}
    {% do return(adapter.dispatch('batch_rows', 'gs_warehouse')(kind)) %}
{% endmacro %}

{% macro duckdb__batch_rows(kind) %}
    {% do return(1 + call_python('facts')[kind ~ '_batch_rows'] // target.threads) %}
{% endmacro %}


{# Brings these public tables of warehouse.duckdb into line with the engine's own. #}
{% macro publish(nodes, is_finished=false) %}
    {% do adapter.dispatch('publish', 'gs_warehouse')(nodes, is_finished) %}
{% endmacro %}

{% macro duckdb__publish(nodes, is_finished) %}
    {% for node in nodes if node.name == 'analysis_status' and built_relation(node) %}
        {% do adapter.execute(duckdb_comments(node)) %}
    {% endfor %}
    {% do adapter.execute(finishing_sql()) if is_finished %}
{% endmacro %}

{% macro finishing_sql() -%}
    {{ create_adhoc_macros() }};
    {{ uncompress_vectors() }}
{%- endmacro %}

{# The descriptions of a public table that dbt did not write itself. #}
{% macro duckdb_comments(node) -%}
    comment on table main.{{ node.name }} is {{ default__literal(node.description) }};
    {% for name, column in node.columns.items() %}
        comment on column main.{{ node.name }}.{{ name }}
            is {{ default__literal(column.description) }};
    {% endfor %}
{%- endmacro %}

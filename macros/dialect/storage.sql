{# How each engine keeps tables and stamps. A stamp of none is a removal. #}

{% macro prepare_engine(facts) %}
    {% do return(adapter.dispatch('prepare_engine')(facts)) %}
{% endmacro %}

{% macro duckdb__prepare_engine(facts) %}
    {% call statement() %}
        set threads = {{ facts.threads }};
        create schema if not exists gs_internal;
        create table if not exists gs_internal.stamps (
            model string, part string, stamp string
        );
    {% endcall %}
    {% do limit_engine_memory(facts.sql_bytes) %}
{% endmacro %}


{% macro limit_engine_memory(bytes) %}
    {% do return(adapter.dispatch('limit_engine_memory')(bytes)) %}
{% endmacro %}

{% macro duckdb__limit_engine_memory(bytes) %}
    {% do adapter.execute("set memory_limit = '" ~ bytes ~ " bytes'") %}
{% endmacro %}


{# Stamps of whole tables, by name. #}
{% macro read_stamps(names) %}
    {% do return(adapter.dispatch('read_stamps')('', names)) %}
{% endmacro %}

{% macro write_stamps(stamps) %}
    {% do adapter.dispatch('write_stamps')('', stamps) %}
{% endmacro %}

{% macro clear_stamps() %}
    {% do adapter.dispatch('clear_stamps')() %}
{% endmacro %}

{# Stamps of one model's months, by '<month_id> <platform>'. #}
{% macro read_month_stamps(name) %}
    {% do return(adapter.dispatch('read_stamps')(name, none)) %}
{% endmacro %}

{% macro write_month_stamps(name, stamps) %}
    {% do adapter.dispatch('write_stamps')(name, stamps) if stamps %}
{% endmacro %}

{% macro duckdb__read_stamps(name, parts) %}
    {% set rows = run_query(
        "select json_group_object(part, stamp) from gs_internal.stamps where model = '"
        ~ name ~ "'" ~ (" and part in ('" ~ parts | join("', '") ~ "')" if parts else '')
    ) %}
    {% do return(fromjson(rows[0][0] or '{}')) %}
{% endmacro %}

{% macro duckdb__write_stamps(name, stamps) %}
    {% set statements = [] %}
    {% for part, stamp in stamps.items() %}
        {% do statements.append(
            "insert into gs_internal.stamps values ('" ~ name ~ "', "
            ~ literal(part) ~ ", '" ~ stamp ~ "')"
            if stamp else
            "delete from gs_internal.stamps where model = '" ~ name
            ~ "' and part = " ~ literal(part)
        ) %}
    {% endfor %}
    {% do adapter.execute('begin; ' ~ statements | join('; ') ~ '; commit') %}
{% endmacro %}

{% macro duckdb__clear_stamps() %}
    {% do adapter.execute("delete from gs_internal.stamps where model = ''") %}
{% endmacro %}


{# The words before a select that make its rows the whole of `relation`. #}
{% macro replace_table(relation) %}
    {% do return(adapter.dispatch('replace_table')(relation)) %}
{% endmacro %}

{% macro duckdb__replace_table(relation) -%}
    create or replace table {{ relation }} as
{%- endmacro %}


{% macro empty_relation(relation, columns) %}
    {% set select = get_empty_schema_sql(columns) ~ ' where false' %}
    {% do adapter.execute(
        ('create or replace view ' ~ relation ~ ' as ' if relation.is_view
        else replace_table(relation) ~ ' ') ~ select
    ) %}
{% endmacro %}


{% macro create_monthly_table(relation, sql) %}
    {% do adapter.dispatch('create_monthly_table')(relation, sql) %}
{% endmacro %}

{% macro duckdb__create_monthly_table(relation, sql) %}
    {% do adapter.execute(
        replace_table(relation) ~ ' select * from (' ~ sql ~ '\n) limit 0'
    ) %}
{% endmacro %}


{% macro insert_months(relation, sql) %}
    {% do return(adapter.dispatch('insert_months')(relation, sql)) %}
{% endmacro %}

{% macro duckdb__insert_months(relation, sql) -%}
    insert into {{ relation }} {{ sql }}
{%- endmacro %}


{% macro keep_only_stamped_months(relation, name) %}
    {% do adapter.dispatch('keep_only_stamped_months')(relation, name) %}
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


{# Stores a public table's descriptions where SQL clients show them. #}
{% macro describe_relation(relation) %}
    {% if model.fqn[1] == 'marts' %}
        {% do adapter.dispatch('describe_relation')(relation) %}
    {% endif %}
{% endmacro %}

{% macro duckdb__describe_relation(relation) %}
    {% do adapter.execute('begin; ' ~ duckdb_comments(relation.type, model) ~ 'commit') %}
{% endmacro %}

{% macro duckdb_comments(type, node) -%}
    comment on {{ type }} main.{{ node.name }}
        is {{ default__literal(node.description) }};
    {% for name, column in node.columns.items() %}
        comment on column main.{{ node.name }}.{{ name }}
            is {{ default__literal(column.description) }};
    {% endfor %}
{%- endmacro %}


{# Makes a temporary view of Parquet files, given their paths in the workspace. #}
{% macro stage_parquet(name, paths) %}
    {% do adapter.dispatch('stage_parquet')(name, paths) %}
{% endmacro %}

{% macro duckdb__stage_parquet(name, paths) %}
    {% set root = call_python('facts').root_pattern %}
    {% call statement() %}
        create or replace temporary view {{ name }} as from read_parquet([
            {%- for path in paths %}{{ default__literal(root ~ '/' ~ path) }}, {% endfor -%}
        ], hive_partitioning = false)
    {% endcall %}
{% endmacro %}


{# Rows in a batch of months or of users. #}
{% macro batch_rows(kind) %}
    {% do return(adapter.dispatch('batch_rows')(kind)) %}
{% endmacro %}

{% macro duckdb__batch_rows(kind) %}
    {% do return(call_python('facts')[kind ~ '_batch_rows']) %}
{% endmacro %}


{# Brings warehouse.duckdb into line, when results are withdrawn or finished. #}
{% macro publish(is_finished) %}
    {% do adapter.dispatch('publish')(is_finished) %}
{% endmacro %}

{% macro finishing_sql() -%}
    {{ create_adhoc_macros() }};
    {{ uncompress_vectors() }}
{%- endmacro %}

{% macro duckdb__publish(is_finished) %}
    {% if is_finished %}
        {% do adapter.execute(finishing_sql()) %}
    {% endif %}
{% endmacro %}


{# The script that runs a Python model and stores the Arrow table it returns. #}
{% macro python_script(relation, code) %}
    {% do return(adapter.dispatch('python_script')(relation, code)) %}
{% endmacro %}

{% macro duckdb__python_script(relation, code) -%}
{{ code }}

from gs_warehouse.bridge import plainly

model = plainly(model)


@plainly
def materialize(table, connection):
    if table is not None:
        connection.register("returned", table)
        connection.execute({{ tojson(replace_table(relation) ~ ' from returned') }})
        connection.unregister("returned")
{% endmacro %}

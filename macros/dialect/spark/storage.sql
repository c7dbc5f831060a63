{# Spark's versions of the macros in ../storage.sql. Months are partitions. #}

{% macro spark__python_reply(name, arguments) %}
    {% do return(adapter.call_python(name, arguments)) %}
{% endmacro %}

{# The session was sized when it started. #}
{% macro spark__prepare_engine() %}
    {% do adapter.execute('create schema if not exists gs_internal') %}
{% endmacro %}

{# Spark spreads the work itself, so batches only bound what a failure costs. #}
{% macro spark__batch_rows(kind) %}
    {% do return(2 * 10 ** 9 if kind == 'month' else 10 ** 15) %}
{% endmacro %}

{% macro spark__read_stamps(name) %}
    {% do return(adapter.call_cluster('read_stamps', name)) %}
{% endmacro %}

{% macro spark__write_stamps(name, stamps) %}
    {% do adapter.call_cluster('write_stamps', name, stamps) %}
{% endmacro %}

{% macro spark__replace_table(relation, selects) %}
    {% do adapter.call_cluster('discard', relation | string) %}
    {% do adapter.execute('create table ' ~ relation ~ ' using parquet as ' ~ selects[0]) %}
{% endmacro %}

{% macro spark__create_monthly_table(relation, sql) %}
    {% do adapter.call_cluster('discard', relation | string) %}
    {% do adapter.execute(
        'create table ' ~ relation ~ ' using parquet partitioned by (platform, month_id)'
        ~ ' as select * from (' ~ sql ~ '\n) limit 0'
    ) %}
{% endmacro %}

{# Overwriting also clears files that a killed build left in these partitions. #}
{% macro spark__insert_months(relation, sql, batch) %}
    {% do adapter.execute('insert overwrite ' ~ relation ~ ' by name ' ~ sql) %}
{% endmacro %}

{% macro spark__landed_parquet() -%}
    parquet.{{ quoted('file://' ~ call_python('facts').root_pattern ~ '/landed/parts') }}
{%- endmacro %}

{% macro spark__keep_only_stamped_months(relation, name) %}
    {% set stamps = read_stamps(name) %}
    {% for month in run_query('select distinct platform, month_id from ' ~ relation)
        if month.month_id ~ ' ' ~ month.platform not in stamps %}
        {% do adapter.execute(
            'alter table ' ~ relation ~ ' drop partition (platform = '
            ~ literal(month.platform) ~ ', month_id = ' ~ month.month_id ~ ')'
        ) %}
    {% endfor %}
{% endmacro %}

{% macro spark__publish(nodes, is_finished) %}
    {% set tables = {} %}
    {% for node in nodes %}
        {% set is_built = adapter.call_cluster('has_table', 'main.' ~ node.name) %}
        {% do tables.update({node.name: duckdb_comments(node) if is_built else none}) %}
    {% endfor %}
    {% do adapter.call_cluster(
        'export',
        {'tables': tables, 'finish': finishing_sql() if is_finished else ''},
        not is_finished,
    ) %}
{% endmacro %}

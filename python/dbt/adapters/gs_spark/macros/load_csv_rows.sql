{# dbt-spark's own writes an empty cell as the text None, and fails on an apostrophe. #}
{% macro gs_spark__load_csv_rows(model, agate_table) %}
    {% set given = model['config'].get('column_types', {}) %}
    {% set sql %}
        insert into {{ this.render() }} values
        {% for row in agate_table.rows -%}
            ({% for name in agate_table.column_names -%}
                cast(
                    {{ 'null' if row[name] is none else gs_warehouse.literal(row[name]) }}
                    as {{ given.get(name) or adapter.convert_type(agate_table, loop.index0) }}
                ){{ ',' if not loop.last }}
            {%- endfor %}){{ ',' if not loop.last }}
        {% endfor %}
    {% endset %}
    {% do adapter.add_query(sql, abridge_sql_log=true) if agate_table.rows %}
    {% do return(sql) %}
{% endmacro %}

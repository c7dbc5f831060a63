{# Publishes and prints the summary, if the build got as far as analysis_status. #}
{% macro finish_build(results) %}
    {% if not execute or flags.WHICH not in ('build', 'run', 'retry')
        or results | selectattr('status', 'in', ['error', 'fail', 'skipped']) | list
        or 'model.gs_warehouse.analysis_status' not in selected_resources %}
        {% do return('') %}
    {% endif %}

    {% do publish(true) %}
    {% do call_python('finish', {
        'platforms': fetch_rows('select * from main.platforms'),
        'files': fetch_rows(
            'select platform, status, count(*) as files, sum(records) as records,
                sum(rejected) as rejected
            from main.dump_files group by platform, status'
        ),
        'skipped': fetch_rows(
            'select platform, reason, sum(records) as records
            from main.skipped_records group by platform, reason'
        ),
        'gaps': fetch_rows(
            'select platform, unit, sum(length) as length
            from main.data_gaps group by platform, unit'
        ),
        'statuses': fetch_rows('select * from main.analysis_status'),
    }) %}
    {% do return('') %}
{% endmacro %}


{# A small result as a list of dicts of text, which JSON can carry. #}
{% macro fetch_rows(sql) %}
    {% set rows = [] %}
    {% for row in run_query(sql) %}
        {% set fields = {} %}
        {% for name, value in row.items() if value is not none %}
            {% do fields.update({name: value | string}) %}
        {% endfor %}
        {% do rows.append(fields) %}
    {% endfor %}
    {% do return(rows) %}
{% endmacro %}

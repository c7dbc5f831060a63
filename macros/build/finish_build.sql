{#
  The end of a run. A model is no longer stale once it is built and its tests have
  not failed. When none is stale, the results are published as current.
#}
{% macro finish_build(results) %}
    {% if not is_building() %}
        {% do return('') %}
    {% endif %}

    {% set built = [] %}
    {% set doubtful = [] %}
    {% for result in results if result.node.package_name == 'gs_warehouse' %}
        {% if result.status == 'success' %}
            {% do built.append(result.node.unique_id) %}
        {% elif result.node.resource_type == 'test'
            and result.status in ('error', 'fail') %}
            {% do doubtful.extend(result.node.depends_on.nodes) %}
        {% endif %}
    {% endfor %}
    {% set stale = [] %}
    {% for name in read_stamps('build').stale.split() %}
        {% set id = 'model.gs_warehouse.' ~ name %}
        {% do stale.append(name) if id not in built or id in doubtful %}
    {% endfor %}
    {% do write_stamps('build', {'stale': stale | join(' ')}) %}
    {% if stale %}
        {% do return('') %}
    {% endif %}

    {% do mark_current() %}
    {% do publish(public_models(), is_finished=true) %}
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

{#
  Checks the settings before any work. If an input has changed, it empties the
  public tables, so that each holds current rows or none wherever the build stops.
#}
{% macro start_build() %}
    {% if not execute or flags.WHICH not in ('build', 'run', 'seed', 'retry') %}
        {% do return('') %}
    {% endif %}

    {% if (invocation_args_dict.get('threads') or 1) > 1 %}
        {% do exceptions.raise_database_error(
            'Models run one at a time, each on every core. Drop --threads, '
            ~ 'and choose the number of cores with the var `threads`.'
        ) %}
    {% endif %}
    {% set facts = call_python('start', {
        'given_vars': invocation_args_dict.get('vars') or {},
        'full_refresh': flags.FULL_REFRESH is true,
    }) %}
    {% do prepare_engine(facts) %}

    {% if flags.FULL_REFRESH
        or read_stamps(['inputs']).get('inputs') != facts.input_stamp %}
        {% do clear_stamps() %}
        {% do withdraw_results() %}
        {% do write_stamps({'inputs': facts.input_stamp}) %}
    {% endif %}
    {% do return('') %}
{% endmacro %}


{% macro withdraw_results() %}
    {% set status = node_relation(graph.nodes['model.gs_warehouse.analysis_status']) %}
    {% do mark_unfinished(status) if status %}
    {% for node in mart_nodes() if node.name != 'analysis_status' %}
        {% set relation = node_relation(node) %}
        {% do empty_relation(relation, node.columns) if relation %}
    {% endfor %}
    {% do publish(false) %}
{% endmacro %}


{% macro mark_unfinished(relation) %}
    {% set values = [] %}
    {% for row in run_query('select platform, analysis from ' ~ relation) %}
        {% do values.append('(' ~ literal(row[0]) ~ ', ' ~ literal(row[1]) ~ ')') %}
    {% endfor %}
    {% if values %}
        {% call statement() %}{{ replace_table(relation) }}
            select
                platform,
                analysis,
                false as is_computed,
                'The last build did not finish. Run it again.' as reason,
                false as may_leak
            from (values {{ values | join(', ') }}) as old (platform, analysis)
        {% endcall %}
    {% endif %}
{% endmacro %}


{# A graph node's table or view, or none if it has not been built. #}
{% macro node_relation(node) %}
    {% do return(adapter.get_relation(node.database, node.schema, node.alias)) %}
{% endmacro %}


{% macro mart_nodes() %}
    {% set marts = [] %}
    {% for node in graph.nodes.values()
        if node.resource_type == 'model' and node.fqn[1] == 'marts' %}
        {% do marts.append(node) %}
    {% endfor %}
    {% do return(marts) %}
{% endmacro %}

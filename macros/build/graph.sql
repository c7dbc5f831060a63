{# Finding this package's nodes. Nothing here ever returns one of the user's. #}

{% macro package_models() %}
    {% do return(
        graph.nodes.values()
        | selectattr('package_name', 'eq', 'gs_warehouse')
        | selectattr('resource_type', 'eq', 'model')
        | list
    ) %}
{% endmacro %}


{% macro public_models() %}
    {% do return(package_models() | selectattr('schema', 'eq', 'main') | list) %}
{% endmacro %}


{% macro package_model(name) %}
    {% do return(graph.nodes['model.gs_warehouse.' ~ name]) %}
{% endmacro %}


{# A node's table or view, or none if it has not been built. #}
{% macro built_relation(node) %}
    {% do return(adapter.get_relation(node.database, node.schema, node.alias)) %}
{% endmacro %}


{# Whether this command builds any of our models. #}
{% macro is_building() %}
    {% do return(
        execute and flags.WHICH in ('build', 'run', 'retry')
        and package_models() | selectattr('unique_id', 'in', selected_resources) | list
    ) %}
{% endmacro %}


{# dbt lets a node of the root project take the place of a package's of that name. #}
{% macro refuse_shadowed_nodes() %}
    {% for node in package_models()
        if node.name not in ('stg_model__actions', 'stg_events') %}
        {% for id in node.depends_on.nodes if id.split('.')[1] != 'gs_warehouse' %}
            {% do exceptions.raise_database_error(
                'gs_warehouse would read your ' ~ id ~ ' in place of its own. Rename it '
                ~ 'or, if it is a model or a seed, add to dbt_project.yml: flags: '
                ~ '{require_ref_searches_node_package_before_root: true}'
            ) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{# The names of the models that are out of date and would be read all the same. #}
{% macro stale_parents(selected, stale) %}
    {% set names = [] %}
    {% for node in selected %}
        {% for id in node.depends_on.nodes if id.startswith('model.gs_warehouse.') %}
            {% set parent = graph.nodes[id] %}
            {% if parent.config.materialized == 'ephemeral' %}
                {% do names.extend(stale_parents([parent], stale)) %}
            {% elif parent.name in stale and id not in selected_resources %}
                {% do names.append(parent.name) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% do return(names) %}
{% endmacro %}

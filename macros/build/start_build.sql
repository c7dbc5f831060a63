{#
  The start of a run that builds any of our models: it loads the sources, and keeps
  a reader from taking a mix of two builds for one.

  While the inputs are read, the last results stay, marked as the previous build's.
  If the inputs have changed, every model is then stale and the public tables are
  emptied, so each holds current rows or none wherever the run stops. `finish_build`
  marks the results as current once no model is stale. An error here ends the run.
#}
{% macro start_build() %}
    {% if not is_building() %}
        {% do return('') %}
    {% endif %}
    {% do refuse_shadowed_nodes() %}
    {% do call_python('start', {
        'models': own_models(),
        'events_model': events_model(),
        'lends_memory': target.type == 'duckdb' and target.threads == 1,
    }) %}
    {% do prepare_engine() %}
    {% do mark_previous() %}
    {% set loaded = call_python('load', {'full_refresh': flags.FULL_REFRESH is true}) %}
    {% do create_landed_records(loaded.has_parts) %}

    {% set models = package_models()
        | rejectattr('config.materialized', 'eq', 'ephemeral') | list %}
    {% set selected = models | selectattr('unique_id', 'in', selected_resources) | list %}
    {% set names = selected | map(attribute='name') | list %}
    {# Their rows may have changed; `accept_model_rows` empties the tables. #}
    {% set reads_models = own_models() and 'stg_model__actions' in names %}
    {% set state = read_stamps('build') %}
    {% set has_changed = flags.FULL_REFRESH or reads_models
        or state.get('inputs') != loaded.stamp %}
    {% set stale = models | map(attribute='name') | list if has_changed
        else state.get('stale', '').split() + names + outdated_by_events() %}

    {% for parent in stale_parents(selected, stale) %}
        {% do exceptions.raise_database_error(
            'The selection reads ' ~ parent ~ ', which is out of date. Put + before '
            ~ 'each selected name, or build everything.'
        ) %}
    {% endfor %}
    {% do withdraw_results() if has_changed and not reads_models %}
    {% do drop_leftovers() if has_changed %}
    {% do write_stamps(
        'build', {'inputs': loaded.stamp, 'stale': stale | unique | join(' ')}
    ) %}
    {% do return('') %}
{% endmacro %}


{# The source `landed.records`: the Parquet in landed/, as a view. #}
{% macro create_landed_records(has_parts) %}
    {% set replaced = [] %}
    {% for platform in own_models() %}
        {% do replaced.append(literal(platform)) %}
    {% endfor %}
    {% do adapter.execute(
        'create or replace view gs_internal.landed_records as select * from '
        ~ (landed_parquet() if has_parts else '(' ~ no_records() ~ ')')
        ~ (' where platform not in (' ~ replaced | join(', ') ~ ')' if replaced else '')
    ) %}
{% endmacro %}


{% macro withdraw_results() %}
    {% do mark_unfinished() %}
    {% do empty_public(public_models()) %}
{% endmacro %}


{% macro empty_public(nodes) %}
    {% for node in nodes if node.name != 'analysis_status' %}
        {% set relation = built_relation(node) %}
        {% set select = get_empty_schema_sql(node.columns) ~ ' where false' if relation %}
        {% if relation and relation.is_view %}
            {% do adapter.execute('create or replace view ' ~ relation ~ ' as ' ~ select) %}
        {% elif relation %}
            {% do replace_table(relation, [select]) %}
        {% endif %}
    {% endfor %}
    {% do publish(nodes) %}
{% endmacro %}


{# Frees the working tables that no model or source of this release has. #}
{% macro drop_leftovers() %}
    {% set known = ['stamps']
        + graph.nodes.values() | selectattr('alias') | map(attribute='alias') | list
        + graph.sources.values() | map(attribute='identifier') | list %}
    {% set node = package_model('int_actions') %}
    {% for row in list_relations_without_caching(
        api.Relation.create(node.database, node.schema)
    ) if row[1] not in known %}
        {% do adapter.drop_relation(
            adapter.get_relation(node.database, node.schema, row[1])
        ) %}
    {% endfor %}
{% endmacro %}

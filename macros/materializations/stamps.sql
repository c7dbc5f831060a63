{#
  A stamp records what a table was built from, so that it is built again only when
  that changes. It is removed before the table is touched and written afterwards:
  a build that dies in between leaves no stamp, and the next one redoes the work.
#}

{# The stamp that this model would have if built now, and whether it has it. #}
{% macro model_stamp() %}
    {% set parents = stored_parents(model) | unique | sort %}
    {% set stamps = read_stamps(parents + ['inputs', model.name]) %}
    {% set parts = [stamps.get('inputs'), model.compiled_code, model.description] %}
    {% for name, column in model.columns.items() %}
        {% do parts.append([name, column.data_type, column.description]) %}
    {% endfor %}
    {% for parent in parents %}
        {% if parent not in stamps %}
            {% do exceptions.raise_database_error(
                model.name ~ ' reads ' ~ parent ~ ', which is out of date. '
                ~ 'Select +' ~ model.name ~ ', or build everything.'
            ) %}
        {% endif %}
        {% do parts.append(stamps[parent]) %}
    {% endfor %}
    {% set value = local_md5(tojson(parts)) %}
    {% do return({
        'value': value,
        'is_current': stamps.get(model.name) == value
            and load_cached_relation(this) is not none,
    }) %}
{% endmacro %}


{# The stamped models and seeds that a node reads, looking through ephemeral ones. #}
{% macro stored_parents(node) %}
    {% set names = [] %}
    {% for id in node.depends_on.nodes if id in graph.nodes %}
        {% set parent = graph.nodes[id] %}
        {% if parent.config.materialized == 'ephemeral' %}
            {% do names.extend(stored_parents(parent)) %}
        {% elif parent.config.materialized
            in ('cached_table', 'cached_view', 'monthly_table', 'seed') %}
            {% do names.append(parent.name) %}
        {% endif %}
    {% endfor %}
    {% do return(names) %}
{% endmacro %}


{# Ends a materialization, which dbt expects to have reported a result. #}
{% macro conclude(stamp, type, message='built') %}
    {% if not stamp.is_current %}
        {% do describe_relation(this.incorporate(type=type)) %}
        {% do write_stamps({model.name: stamp.value}) %}
    {% endif %}
    {% do store_raw_result(
        'main',
        message='unchanged' if stamp.is_current else message,
        code='OK',
        rows_affected=none,
    ) %}
    {% do return({'relations': [this.incorporate(type=type)]}) %}
{% endmacro %}


{# Makes way for a new table or view, and checks the contract. #}
{% macro begin_replacing(type) %}
    {% do write_stamps({model.name: none}) %}
    {% set existing = load_cached_relation(this) %}
    {% if existing and existing.type != type %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}
    {% if config.get('contract').enforced %}
        {% do get_assert_columns_equivalent(model.compiled_code) %}
    {% endif %}
{% endmacro %}


{# A seed's post-hook. It stops `dbt run` from building on an edited, unloaded seed. #}
{% macro stamp_seed() %}
    {% if execute %}
        {% do write_stamps({model.name: none}) %}
        {% do write_stamps({model.name: model.checksum.checksum}) %}
    {% endif %}
{% endmacro %}

{#
  Marks that a model leaves for its materialization. They are comments, so the
  compiled SQL still runs whole, as it does in `dbt show` and in a unit test.
#}

{# Build this monthly_table by `plan`. With `parts`, open only each batch's files. #}
{% macro month_batches(plan, parts=none) -%}
    /*months {{ plan }}*/{{ ' /*parts ' ~ parts ~ '*/' if parts }}
{%- endmacro %}

{# Build this batched_table in as many batches as the rows of `relation` need. #}
{% macro user_batches(relation) -%}
    /*users {{ relation }}*/
{%- endmacro %}

{# True for the rows of `alias` that belong to the batch being built. #}
{% macro in_batch(alias) -%}
    true /*batch {{ alias }}*/
{%- endmacro %}

{# The same by the date in `month`, which lets a scan of Parquet skip the others. #}
{% macro in_dated_batch(alias) -%}
    true /*dated {{ alias }}*/
{%- endmacro %}


{% macro marked(mark, sql) %}
    {% set match = modules.re.search('/\\*' ~ mark ~ ' (.+?)\\*/', sql) %}
    {% do return(match.group(1) if match else none) %}
{% endmacro %}


{# Puts a condition in place of each such mark. It is given as parts around the alias. #}
{% macro fill_batch(sql, mark, condition) %}
    {%- for piece in modules.re.split('true /\\*' ~ mark ~ ' (\\w+)\\*/', sql) -%}
        {{ piece if loop.index is odd else '(' ~ condition | join(piece ~ '.') ~ ')' }}
    {%- endfor -%}
{% endmacro %}


{#
  What dbt's own materializations do around a model's SQL: hooks, grants and docs.
  The batches run outside a transaction, so that each is kept as it ends.
#}
{% macro around_batches() %}
    {% set existing = load_cached_relation(this) %}
    {% set relation = this.incorporate(type='table') %}
    {% do run_model_hooks(pre_hooks, [false, true]) %}
    {% if existing and not existing.is_table %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}
    {% do write(compiled_code) %}
    {% set message = caller() | trim %}
    {% do apply_grants(relation, config.get('grants'), should_revoke(existing, true)) %}
    {% do persist_docs(relation, model) %}
    {% do run_model_hooks(post_hooks, [true, false]) %}
    {% do store_raw_result('main', message=message, code='OK', rows_affected=none) %}
{% endmacro %}

{% macro run_model_hooks(hooks, order) %}
    {% for is_inside in order if hooks %}
        {% do run_hooks(hooks, inside_transaction=is_inside) %}
        {% do adapter.commit() %}
    {% endfor %}
{% endmacro %}

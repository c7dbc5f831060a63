{#
  Marks that a model leaves for its materialization. They are comments, so the
  compiled SQL still runs whole, as it does in a unit test.
#}

{# Build this monthly_table by the given plan. #}
{% macro month_batches(plan) -%}
    /*months {{ plan }}*/
{%- endmacro %}

{# Build this cached_table in as many batches as the rows of `relation` need. #}
{% macro user_batches(relation) -%}
    /*users {{ relation }}*/
{%- endmacro %}

{# True for the rows of `alias` that belong to the batch being built. #}
{% macro in_batch(alias) -%}
    true /*batch {{ alias }}*/
{%- endmacro %}

{# The batch's landed records, from the files that `parts` lists. #}
{% macro landed_records(parts) -%}
    landed_records /*parts {{ parts }}*/
{%- endmacro %}


{% macro marked(mark, sql) %}
    {% set match = modules.re.search('/\\*' ~ mark ~ ' (.+?)\\*/', sql) %}
    {% do return(match.group(1) if match else none) %}
{% endmacro %}


{# Puts conditions, each starting with a column, in place of every `in_batch`. #}
{% macro fill_batch(sql, conditions) %}
    {%- for piece in modules.re.split('true /\\*batch (\\w+)\\*/', sql) -%}
        {%- if loop.index is odd -%}
            {{ piece }}
        {%- else -%}
            ({{ piece }}.{{ conditions | join(' and ' ~ piece ~ '.') }})
        {%- endif -%}
    {%- endfor -%}
{% endmacro %}


{% macro user_batch_count(sql) %}
    {% set relation = marked('users', sql) %}
    {% if not relation %}
        {% do return(1) %}
    {% endif %}
    {% set rows = run_query('select count(*) from ' ~ relation)[0][0] %}
    {% do return(1 + rows // batch_rows('user')) %}
{% endmacro %}

{# Expressions that engines spell differently. #}

{# Any text as a SQL string. #}
{% macro literal(text) %}
    {% do return(adapter.dispatch('literal', 'gs_warehouse')(text | string)) %}
{% endmacro %}

{% macro default__literal(text) %}
    {% do return("'" ~ text.replace("'", "''") ~ "'") %}
{% endmacro %}


{# Any text as the name of a column. #}
{% macro quoted(name) %}
    {% set mark = adapter.quote('')[0] %}
    {% do return(mark ~ name.replace(mark, mark * 2) ~ mark) %}
{% endmacro %}


{# A ref for a public view: with no catalog, it works in a renamed copy of the file. #}
{% macro portable(relation) %}
    {% do return(relation.include(database=false) if relation.include else relation) %}
{% endmacro %}


{# 63 bits of the MD5 of the parts: the same key on every engine, in every build. #}
{% macro hash_key(parts, in_duckdb=false) %}
    {% set texts = [] %}
    {% for part in parts %}
        {% do texts.append('cast(' ~ part ~ ' as string)') %}
    {% endfor %}
    {% set hash = gs_warehouse.default__hash_key if in_duckdb
        else adapter.dispatch('hash_key', 'gs_warehouse') %}
    {% do return(hash("concat_ws('/', " ~ texts | join(', ') ~ ')')) %}
{% endmacro %}

{% macro default__hash_key(text) -%}
    cast(md5_number_upper({{ text }}) >> 1 as bigint)
{%- endmacro %}


{# A whole number, mixed up in the same way on every engine, far faster than by MD5. #}
{% macro scrambled(number) -%}
    {%- set prime = 2147483647 -%}
    {%- set part = '(' ~ number ~ ' % ' ~ prime ~ ' * 1583458089 % ' ~ prime ~ ')' -%}
    ({{ part }} * ({{ part }} + 1) % {{ prime }})
{%- endmacro %}


{# A quick hash of columns, for use within one query. #}
{% macro row_hash(columns) %}
    {% do return(adapter.dispatch('row_hash', 'gs_warehouse')(columns | join(', '))) %}
{% endmacro %}

{% macro default__row_hash(columns) -%}
    hash({{ columns }})
{%- endmacro %}


{# In a select list: one row for each integer from `first` to `last`. #}
{% macro each_integer(first, last) %}
    {% do return(adapter.dispatch('each_integer', 'gs_warehouse')(first, last)) %}
{% endmacro %}

{% macro default__each_integer(first, last) -%}
    unnest(generate_series({{ first }}, {{ last }}))
{%- endmacro %}


{# Days from 1970-01-01 to a date. #}
{% macro day_id(date) %}
    {% do return(adapter.dispatch('day_id', 'gs_warehouse')(date)) %}
{% endmacro %}

{% macro default__day_id(date) -%}
    ({{ date }} - date '1970-01-01')
{%- endmacro %}


{# A date or a timestamp as epoch seconds. One with no zone is in UTC. #}
{% macro epoch_seconds(time) %}
    {% do return(adapter.dispatch('epoch_seconds', 'gs_warehouse')(time)) %}
{% endmacro %}

{% macro default__epoch_seconds(time) -%}
    cast(floor(epoch({{ time }})) as bigint)
{%- endmacro %}


{# Epoch seconds as a UTC timestamp. #}
{% macro utc_timestamp(seconds) %}
    {% do return(adapter.dispatch('utc_timestamp', 'gs_warehouse')(seconds)) %}
{% endmacro %}

{% macro default__utc_timestamp(seconds) -%}
    make_timestamp(cast({{ seconds }} as bigint) * 1000000)
{%- endmacro %}


{# The smallest value that `share` of the rows do not exceed. #}
{% macro quantile(value, share) %}
    {% do return(adapter.dispatch('quantile', 'gs_warehouse')(value, share)) %}
{% endmacro %}

{% macro default__quantile(value, share) -%}
    quantile_disc({{ value }}, {{ share }})
{%- endmacro %}


{# An aggregate: the texts in order, with commas between them. #}
{% macro text_list(text) %}
    {% do return(adapter.dispatch('text_list', 'gs_warehouse')(text)) %}
{% endmacro %}

{% macro default__text_list(text) -%}
    string_agg({{ text }}, ', ' order by {{ text }})
{%- endmacro %}


{# An expression that fails the query with a message. #}
{% macro fail(message) %}
    {% do return(adapter.dispatch('fail', 'gs_warehouse')(message)) %}
{% endmacro %}

{% macro default__fail(message) -%}
    error({{ message }})
{%- endmacro %}


{# Pearson's correlation; null where either side does not vary. #}
{% macro correlation(x, y) -%}
    covar_pop({{ x }}, {{ y }})
    / nullif(stddev_pop({{ x }}) * stddev_pop({{ y }}), 0)
{%- endmacro %}


{# The dot product of two vectors; null if either is. #}
{% macro dot(a, b) %}
    {% do return(adapter.dispatch('dot', 'gs_warehouse')(a, b)) %}
{% endmacro %}

{% macro default__dot(a, b) -%}
    list_dot_product(cast({{ a }} as double[]), cast({{ b }} as double[]))
{%- endmacro %}


{# An aggregate: a map of each row's key to its value, in key order. #}
{% macro map_of(key, value) %}
    {% do return(adapter.dispatch('map_of', 'gs_warehouse')(key, value)) %}
{% endmacro %}

{% macro default__map_of(key, value) -%}
    map_from_entries(list_sort(list(struct_pack(k := {{ key }}, v := {{ value }}))))
{%- endmacro %}

{# Expressions that engines spell differently. #}

{# Any text as a SQL string. #}
{% macro literal(text) %}
    {% do return(adapter.dispatch('literal')(text | string)) %}
{% endmacro %}

{% macro default__literal(text) %}
    {% do return("'" ~ text.replace("'", "''") ~ "'") %}
{% endmacro %}


{# 63 bits of the MD5 of the parts: the same key on every engine, in every build. #}
{% macro hash_key(parts, in_duckdb=false) %}
    {% set texts = [] %}
    {% for part in parts %}
        {% do texts.append('cast(' ~ part ~ ' as string)') %}
    {% endfor %}
    {% set hash = default__hash_key if in_duckdb else adapter.dispatch('hash_key') %}
    {% do return(hash("concat_ws('/', " ~ texts | join(', ') ~ ')')) %}
{% endmacro %}

{% macro default__hash_key(text) -%}
    cast(md5_number_upper({{ text }}) >> 1 as bigint)
{%- endmacro %}


{# A quick hash of columns, for use within one query. #}
{% macro row_hash(columns) %}
    {% do return(adapter.dispatch('row_hash')(columns | join(', '))) %}
{% endmacro %}

{% macro default__row_hash(columns) -%}
    hash({{ columns }})
{%- endmacro %}


{# In a select list: one row for each integer from `first` to `last`. #}
{% macro each_integer(first, last) %}
    {% do return(adapter.dispatch('each_integer')(first, last)) %}
{% endmacro %}

{% macro default__each_integer(first, last) -%}
    unnest(generate_series({{ first }}, {{ last }}))
{%- endmacro %}


{# Days from 1970-01-01 to a date. #}
{% macro day_id(date) %}
    {% do return(adapter.dispatch('day_id')(date)) %}
{% endmacro %}

{% macro default__day_id(date) -%}
    ({{ date }} - date '1970-01-01')
{%- endmacro %}


{# Epoch seconds as a UTC timestamp. #}
{% macro utc_timestamp(seconds) %}
    {% do return(adapter.dispatch('utc_timestamp')(seconds)) %}
{% endmacro %}

{% macro default__utc_timestamp(seconds) -%}
    make_timestamp(cast({{ seconds }} as bigint) * 1000000)
{%- endmacro %}


{# The smallest value that `share` of the rows do not exceed. #}
{% macro quantile(value, share) %}
    {% do return(adapter.dispatch('quantile')(value, share)) %}
{% endmacro %}

{% macro default__quantile(value, share) -%}
    quantile_disc({{ value }}, {{ share }})
{%- endmacro %}


{# Pearson's correlation; null where either side does not vary. #}
{% macro correlation(x, y) -%}
    covar_pop({{ x }}, {{ y }})
    / nullif(stddev_pop({{ x }}) * stddev_pop({{ y }}), 0)
{%- endmacro %}


{# An aggregate: a map of each row's key to its value, in key order. #}
{% macro map_of(key, value) %}
    {% do return(adapter.dispatch('map_of')(key, value)) %}
{% endmacro %}

{% macro default__map_of(key, value) -%}
    map_from_entries(list_sort(list(struct_pack(k := {{ key }}, v := {{ value }}))))
{%- endmacro %}

{# Inside the warehouse a month is an integer that counts months; 0 is undated. #}

{% macro month_id(date) -%}
    cast(coalesce(year({{ date }}) * 12 + month({{ date }}) - 1, 0) as int)
{%- endmacro %}

{% macro month_date(id) -%}
    case when {{ id }} > 0 then make_date(
        cast(floor(({{ id }}) / 12) as int), cast(({{ id }}) % 12 + 1 as int), 1
    ) end
{%- endmacro %}

{# Active periods as a stratum: each number up to 12, and then by sixes. #}
{% macro tenure_bin(months) -%}
    cast(case
        when {{ months }} <= 12 then {{ months }}
        else 10 + ceil({{ months }} / 6)
    end as int)
{%- endmacro %}

{# The date that lies so many days from 1970-01-01. #}
{% macro day_date(id) -%}
    cast({{ gs_warehouse.utc_timestamp('86400e0 * (' ~ id ~ ')') }} as date)
{%- endmacro %}

{# The day, counted from 1970-01-01, that so many epoch seconds fall in. #}
{% macro epoch_day(seconds) -%}
    cast(floor({{ seconds }} / 86400) as int)
{%- endmacro %}

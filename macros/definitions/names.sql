{# A name as it is matched: Reddit and GitHub ignore letter case. #}
{% macro name_key(platform, name) -%}
    case
        when {{ platform }} in ('reddit', 'github') then lower({{ name }})
        else {{ name }}
    end
{%- endmacro %}

{# A user's key, which no other platform shares. #}
{% macro user_id(platform, name, in_duckdb=false) -%}
    {{ hash_key([platform, name_key(platform, name)], in_duckdb) }}
{%- endmacro %}

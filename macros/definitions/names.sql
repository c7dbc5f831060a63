{# A name as it is matched: Reddit and GitHub ignore letter case. #}
{% macro name_key(platform, name) -%}
    case
        when {{ platform }} in ('reddit', 'github') then lower({{ name }})
        else {{ name }}
    end
{%- endmacro %}

{# A user's key, which no other platform shares. #}
{% macro user_id(platform, name, in_duckdb=false) -%}
    {{ gs_warehouse.hash_key(
        [platform, gs_warehouse.name_key(platform, name)], in_duckdb
    ) }}
{%- endmacro %}

{# The join of records to the row of int_community_aliases that each is spelled as. #}
{% macro is_alias_of(aliases, records) -%}
    {{ records }}.community = {{ aliases }}.community
    and {{ records }}.platform = {{ aliases }}.platform
    and coalesce({{ records }}.repo_id, 0) = coalesce({{ aliases }}.repo_id, 0)
{%- endmacro %}

{# The join of rows with a `platform` and a `user_name` to int_users. #}
{% macro is_named(users, rows) -%}
    {{ rows }}.platform = {{ users }}.platform
    and {{ gs_warehouse.name_key(rows ~ '.platform', rows ~ '.user_name') }}
    = {{ gs_warehouse.name_key(users ~ '.platform', users ~ '.user_name') }}
{%- endmacro %}

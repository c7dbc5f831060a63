{# Mid-rank percentile, 0 to 100: the share below, plus half of the share equal. #}
{% macro percentile(value, within) -%}
    {%- set window = 'partition by ' ~ within | join(', ') -%}
    50e0 * (
        rank() over ({{ window }} order by {{ value }}) - 1
        + count(*) over ({{ window }} order by {{ value }})
    ) / count(*) over ({{ window }})
{%- endmacro %}

{# Which of `groups` equal parts a percentile falls in, counting from 1. #}
{% macro percentile_group(percentile, groups) -%}
    cast(floor({{ percentile }} / {{ 100 / groups }}) + 1 as int)
{%- endmacro %}

{#
  A select of the percentile that each gs_score in `scores` has among its platform's
  reference scores. A platform whose percentiles are not pinned has no rows.
#}
{% macro pinned_percentiles(scores) -%}
    {%- set reference = source('workspace', 'reference') -%}
    select
        platform,
        gs_score,
        50e0 * (2 * sum(users) over (partition by platform order by gs_score) - users)
        / sum(users) over (partition by platform) as gs_percentile
    from (
        select platform, gs_score, sum(users) as users
        from (
            select platform, gs_score, users from {{ reference }}
            union all
            select platform, gs_score, 0 as users
            from {{ scores }}
            where gs_score is not null and platform in (select platform from {{ reference }})
        ) as both_sides
        group by platform, gs_score
    ) as counts
{%- endmacro %}

{# The quartile of a percentile that may be pinned, and so may be 100. #}
{% macro quartile(percentile) -%}
    least({{ percentile_group(percentile, 4) }}, 4)
{%- endmacro %}

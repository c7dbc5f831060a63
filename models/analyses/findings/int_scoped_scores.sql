-- Both kinds of score, for the comparisons that take whichever their analysis uses.
{{ config(materialized='view') }}

{% for scope, scores in [
    ('whole', ref('int_ranked_scores')), ('prior', ref('int_prior_ranked_scores'))
] %}
    select
        *,
        '{{ scope }}' as scope
    from {{ scores }}
    {{ 'union all' if loop.first }}
{% endfor %}

-- The pairs behind each platform's two embeddings: 'whole', and 'prior' for
-- whatever predicts.
{{ config(materialized='view') }}

{% for scope, pairs in [
    ('whole', ref('stg_pairs')), ('prior', ref('int_prior_pairs'))
] %}
    select
        platform,
        '{{ scope }}' as scope,
        user_id,
        community_id,
        actions,
        stars,
        weight,
        square_weight
    from {{ pairs }}
    {{ 'union all' if loop.first }}
{% endfor %}

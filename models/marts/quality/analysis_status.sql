-- An analysis is computed when its mart has rows. This model comes last, so a build
-- that stops early leaves the rows that say so.
{% set marts = {
    'scores': (ref('user_scores'), 'No user could be scored.'),
    'monthly_scores': (
        ref('monthly_community_scores'),
        'No user has enough communities and actions within one month.'
    ),
    'analogies': (
        '(select platform from ' ~ ref('analogy_accuracy') ~ ' where answered > 0)',
        'No analogy lies inside the vocabulary. Add pairs in extras/analogies.csv.'
    ),
    'distribution': (ref('score_distribution'), 'No user could be scored.'),
    'community_retention': (
        ref('community_retention'),
        'No scored user joined a community that can be followed for 6 months.'
    ),
    'platform_retention': (
        ref('platform_retention'),
        'No scored user was recently active only in communities covered to the end.'
    ),
    'exceptional_comments': (
        ref('exceptional_comments'), 'No scored user has a reply to compare.'
    ),
    'parent_universe': (
        ref('parent_universe'), 'No scored user replied to 3 other scored users.'
    ),
    'prediction': (
        ref('prediction'), 'No sampled user joined a community of the vocabulary.'
    ),
    'community_stability': (
        ref('community_stability'),
        'It needs 2 whole months in which 8 communities have enough scored users.'
    ),
    'core_members': (
        ref('core_members'),
        'No community has 20 members with a tenth more active than the rest.'
    ),
    'own_outcomes': (
        '(select platform from ' ~ ref('outcome_rates') ~ " where claim like 'own:%')",
        'No name in extras/outcomes.csv is that of a scored user.'
    ),
    'social_dimensions': (
        ref('social_dimensions'),
        'No seed pair can be used; see social_dimension_pairs. '
        ~ 'Add your own in extras/dimensions.csv.'
    ),
    'seed_stability': (ref('seed_stability'), 'No user could be scored.'),
} %}
{% for other in [
    'activity', 'pairs', 'retention', 'communities', 'community_vectors',
    'community_scores', 'monthly_user_scores', 'community_retention_curve',
    'community_correlations', 'user_outcomes', 'findings', 'dump_files',
    'skipped_records', 'rejected_records', 'coverage', 'months', 'data_gaps',
    'embedding_health', 'reply_counts', 'platforms', 'community_neighbours',
    'community_map', 'social_dimension_pairs',
] %}
-- depends_on: {{ ref(other) }}
{% endfor %}

with

results as (
    {% for analysis, (mart, if_empty) in marts.items() %}
        select
            settings.platform,
            '{{ analysis }}' as analysis,
            case
                when
                    settings.platform not in (
                        select distinct mart.platform from {{ mart }} as mart
                    )
                    then '{{ if_empty }}'
            end as problem
        from {{ ref('workspace_settings') }} as settings
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

statuses as (
    select
        prerequisites.platform,
        prerequisites.analysis,
        prerequisites.may_leak,
        coalesce(prerequisites.problem, results.problem) as problem,
        embeddings.training_share
    from {{ ref('int_prerequisites') }} as prerequisites
    inner join results
        on
            prerequisites.platform = results.platform
            and prerequisites.analysis = results.analysis
    inner join {{ ref('int_embeddings') }} as embeddings
        on prerequisites.platform = embeddings.platform and embeddings.scope = 'whole'
)

select
    platform,
    analysis,
    problem is null as is_computed,
    case
        when problem is not null then problem
        when may_leak
            then
                'The supplied vectors may leak the future into this prediction: '
                || 'nothing shows that they were trained before the cutoff '
                || '(see the var `vectors_end_month`).'
        when analysis = 'scores' and training_share < 1
            then
                'To fit in memory, the embedding used a seeded sample of '
                || cast(round(100 * training_share, 1) as string)
                || '% of users. Everyone is scored.'
    end as reason,
    problem is null and may_leak as may_leak
from statuses

-- Every per-user outcome in one shape: a number of trials and their total, in a
-- stratum of whatever is adjusted for besides activity. Where the score's arithmetic
-- alone would give a gap, `net_total` is what lies beyond that baseline.
{% set with_baseline = ['parent_universe', 'prediction'] %}

with

observations as (
    {% for analysis in [
        'community_retention',
        'platform_retention',
        'exceptional_comments',
        'parent_universe',
        'prediction',
        'own_outcomes',
    ] %}
        select
            '{{ analysis }}' as analysis,
            {% if analysis in with_baseline %}
                *
            {% else %}
                *,
                total as net_total
            {% endif %}
        from {{ ref('int_' ~ analysis ~ '_observations') }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    observations.*,
    ready.scope
from observations
inner join {{ ref('int_ready') }} as ready
    on
        observations.platform = ready.platform
        and observations.analysis = ready.analysis
inner join {{ ref('int_scoped_scores') }} as scores
    on observations.user_id = scores.user_id and ready.scope = scores.scope
where scores.replicate = 0

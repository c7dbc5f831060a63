-- Reliability is the correlation between two halves of a month's users, raised to
-- full size by Spearman and Brown's formula.
with

halves as (
    select
        scores.platform,
        scores.month_id,
        {{ correlation('even.corrected_score', 'odd.corrected_score') }} as correlation
    from {{ ref('int_stable_scores') }} as scores
    {% for half in ['even', 'odd'] %}
        inner join {{ ref('int_monthly_community_scores') }} as {{ half }}
            on
                scores.community_id = {{ half }}.community_id
                and scores.month_id = {{ half }}.month_id
                and {{ half }}.half = {{ loop.index0 }}
    {% endfor %}
    group by scores.platform, scores.month_id
),

reliabilities as (
    select
        platform,
        month_id,
        2 * correlation / (1 + correlation) as reliability
    from halves
    where correlation > 0
),

correlations as (
    select
        earlier.platform,
        earlier.month_id,
        later.month_id as later_month_id,
        count(*) as n,
        {{ correlation('earlier.corrected_score', 'later.corrected_score') }}
            as correlation
    from {{ ref('int_stable_scores') }} as earlier
    inner join {{ ref('int_stable_scores') }} as later
        on
            earlier.community_id = later.community_id
            and later.month_id - earlier.month_id between 1 and 24
    group by earlier.platform, earlier.month_id, later.month_id
    having count(*) >= 8
)

select
    correlations.platform,
    {{ month_date('correlations.month_id') }} as month,
    {{ month_date('correlations.later_month_id') }} as later_month,
    correlations.later_month_id - correlations.month_id as months_apart,
    correlations.n,
    correlations.correlation,
    {% for sign, name in [('-', 'ci_low'), ('+', 'ci_high')] %}
        case
            when abs(correlations.correlation) >= 1 then correlations.correlation
            else tanh(
                atanh(correlations.correlation)
                {{ sign }} {{ z() }} / sqrt(correlations.n - 3)
            )
        end as {{ name }},
    {% endfor %}
    sqrt(earlier.reliability * later.reliability) as reliability
from correlations
left join reliabilities as earlier
    on
        correlations.platform = earlier.platform
        and correlations.month_id = earlier.month_id
left join reliabilities as later
    on
        correlations.platform = later.platform
        and correlations.later_month_id = later.month_id

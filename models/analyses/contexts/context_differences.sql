-- Two contexts compared within the users who are scored in both, so that who uses a
-- context cannot pose as a difference between them.
with

paired as (
    select
        own.platform,
        own.context,
        larger.context as baseline,
        count(*) as users,
        avg(own.corrected_score) as corrected_score,
        avg(larger.corrected_score) as baseline_score,
        avg(own.corrected_score - larger.corrected_score) as difference,
        stddev_samp(own.corrected_score - larger.corrected_score) / sqrt(count(*))
            as standard_error,
        count(*) - 1 as degrees
    from {{ ref('int_context_scores') }} as own
    inner join {{ ref('int_context_scores') }} as larger
        on own.user_id = larger.user_id and own.place > larger.place
    group by own.platform, own.context, larger.context
)

select
    platform,
    context,
    baseline,
    users,
    corrected_score,
    baseline_score,
    difference,
    difference - {{ t('degrees') }} * standard_error as ci_low,
    difference + {{ t('degrees') }} * standard_error as ci_high
from paired
where users >= 20

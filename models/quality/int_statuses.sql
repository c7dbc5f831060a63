-- Each analysis's status as far as it is known without looking at its table.
with

samples as (
    select distinct
        platform,
        usual_step
    from {{ ref('int_hours') }}
),

unreliable as (
    select
        platform,
        'social_dimensions' as analysis,
        'Not reliable, and so left out: ' || {{ text_list('dimension') }}
        || '. Two halves of the users must agree on a dimension at '
        || '{{ least_reliability() }} or more; see social_dimension_pairs.' as reason
    from {{ ref('social_dimension_pairs') }}
    where reliability is not null and reason is not null
    group by platform
)

select
    prerequisites.platform,
    prerequisites.analysis,
    prerequisites.problem,
    prerequisites.leak is not null as may_leak,
    coalesce(unreliable.reason, analyses.if_empty) as if_empty,
    case
        when prerequisites.leak is not null then prerequisites.leak
        when prerequisites.analysis = 'scores' and embeddings.training_share < 1
            then
                'To fit in memory, the embedding used a seeded sample of '
                || cast(round(100 * embeddings.training_share, 1) as string)
                || '% of users. Everyone is scored.'
        when prerequisites.analysis = 'scores' and not embeddings.is_tested
            then 'There is too little data to test the supplied vectors on.'
        when prerequisites.analysis = 'scores' and samples.usual_step > 1
            then 'The archive is a sample: one hour in ' || samples.usual_step || '.'
        when
            prerequisites.analysis = 'community_retention'
            and (periods.period = 'week' or periods.community_retention_periods != 6)
            then
                'Staying means ' || periods.community_retention_periods || ' '
                || periods.period || 's running.'
        when prerequisites.analysis = 'platform_retention' and periods.period = 'week'
            then 'It is counted in weeks.'
        else unreliable.reason
    end as note
from {{ ref('int_prerequisites') }} as prerequisites
inner join {{ ref('analyses') }} as analyses
    on prerequisites.analysis = analyses.analysis
inner join {{ ref('int_embeddings') }} as embeddings
    on prerequisites.platform = embeddings.platform and embeddings.scope = 'whole'
inner join {{ ref('int_periods') }} as periods
    on prerequisites.platform = periods.platform
left join samples
    on prerequisites.platform = samples.platform
left join unreliable
    on
        prerequisites.platform = unreliable.platform
        and prerequisites.analysis = unreliable.analysis

-- Each analysis's status as far as it is known without looking at its table.
select
    prerequisites.platform,
    prerequisites.analysis,
    prerequisites.problem,
    prerequisites.may_leak,
    analyses.if_empty,
    case
        when prerequisites.may_leak
            then
                'The supplied vectors may leak the future into this prediction: '
                || 'nothing shows that they were trained before the cutoff '
                || '(see the var `vectors_end_month`).'
        when prerequisites.analysis = 'scores' and embeddings.training_share < 1
            then
                'To fit in memory, the embedding used a seeded sample of '
                || cast(round(100 * embeddings.training_share, 1) as string)
                || '% of users. Everyone is scored.'
    end as note
from {{ ref('int_prerequisites') }} as prerequisites
inner join {{ ref('analyses') }} as analyses
    on prerequisites.analysis = analyses.analysis
inner join {{ ref('int_embeddings') }} as embeddings
    on prerequisites.platform = embeddings.platform and embeddings.scope = 'whole'

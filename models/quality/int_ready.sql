-- The analyses that each platform's data allows, and the scores that they use.
select
    platform,
    analysis,
    case when predicts then 'prior' else 'whole' end as scope
from {{ ref('int_prerequisites') }}
where problem is null

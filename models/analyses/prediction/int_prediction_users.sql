-- A seeded sample of the users with a prior score, drawn without the future.
select
    sizes.embedding_id,
    scores.platform,
    scores.user_id
from {{ ref('int_prior_scores') }} as scores
inner join {{ ref('int_ready') }} as ready
    on scores.platform = ready.platform and ready.analysis = 'prediction'
inner join {{ ref('int_prior_sizes') }} as sizes on scores.platform = sizes.platform
inner join {{ source('workspace', 'settings') }} as settings
    on scores.platform = settings.platform
qualify row_number() over (
    partition by scores.platform
    order by {{ hash_key(['settings.seed', 'scores.user_id']) }}
) <= settings.prediction_users

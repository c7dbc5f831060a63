select
    embeddings.platform,
    embeddings.scope,
    embeddings.is_usable,
    embeddings.problem,
    not settings.has_own_vectors as is_trained,
    embeddings.communities,
    embeddings.dimensions,
    embeddings.users,
    embeddings.pairs,
    embeddings.scoreable_users,
    embeddings.training_share,
    embeddings.mean_cosine,
    embeddings.heldout_auc,
    embeddings.chance_auc,
    embeddings.auc_error,
    embeddings.heldout_pairs
from {{ ref('int_embeddings') }} as embeddings
inner join {{ source('workspace', 'settings') }} as settings
    on embeddings.platform = settings.platform

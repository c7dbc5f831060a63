-- Each user's actions and communities in a scope, in or out of the vocabulary.
{{ user_batches(ref('int_pairs')) }}

select
    pairs.platform,
    pairs.scope,
    pairs.user_id,
    count(*) as total_communities,
    cast(sum(pairs.actions) as bigint) as total_actions
from {{ ref('int_scoped_pairs') }} as pairs
where {{ in_batch('pairs') }}
group by pairs.platform, pairs.scope, pairs.user_id

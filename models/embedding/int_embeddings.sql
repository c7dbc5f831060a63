-- Each embedding's measurements, and why it is not usable if it is not.
with

measured as (
    select *
    from {{ ref('trained_vectors') }}
    where replicate = 0 and position = 0
),

judged as (
    select
        sizes.*,
        measured.dimensions,
        measured.training_share,
        measured.mean_cosine,
        measured.heldout_auc,
        measured.chance_auc,
        measured.auc_error,
        measured.heldout_pairs,
        case
            when not sizes.is_large_enough
                then
                    'Too little data: an embedding needs 20 communities and 200 '
                    || 'scoreable users, and there are '
                    || cast(sizes.communities as string) || ' and '
                    || cast(sizes.scoreable_users as string) || '.'
            when measured.mean_cosine >= 0.7
                then
                    'The vectors all point one way (mean cosine '
                    || cast(round(measured.mean_cosine, 2) as string)
                    || '), so everyone would look like a specialist.'
            when
                measured.heldout_pairs < 30
                or measured.heldout_auc - measured.chance_auc
                < greatest(0.05, 4 * measured.auc_error)
                then
                    'The vectors rank held-out pairs no better than vectors of '
                    || 'shuffled pairs would (AUC '
                    || cast(round(measured.heldout_auc, 2) as string)
                    || '), so scores would mean nothing.'
        end as problem
    from {{ ref('int_embedding_sizes') }} as sizes
    left join measured on sizes.embedding_id = measured.embedding_id
)

select
    *,
    problem is null as is_usable
from judged

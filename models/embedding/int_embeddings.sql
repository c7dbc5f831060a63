-- Each embedding's measurements, and why it is not usable if it is not. The verdict on
-- vectors that were measured is made in gs_warehouse.embedding.health.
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
        measured.epochs,
        measured.alpha,
        measured.negative,
        measured.mean_cosine,
        measured.used_cosine,
        measured.settling,
        measured.heldout_auc,
        measured.chance_auc,
        measured.auc_error,
        measured.heldout_pairs,
        coalesce(measured.is_tested, false) as is_tested,
        case
            when measured.embedding_id is not null then measured.problem
            when sizes.is_supplied
                then 'The supplied vectors name no community in the data.'
            else
                'Too little data: an embedding needs 20 communities and 200 '
                || 'scoreable users, and there are '
                || cast(sizes.communities as string) || ' and '
                || cast(sizes.scoreable_users as string) || '.'
        end as problem
    from {{ ref('int_embedding_sizes') }} as sizes
    left join measured on sizes.embedding_id = measured.embedding_id
)

select
    *,
    problem is null as is_usable
from judged

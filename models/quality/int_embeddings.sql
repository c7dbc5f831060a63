-- Each embedding's measurements, and why it is not usable if it is not. The verdict on
-- vectors that were measured is made in gs_warehouse.embedding.health.
with

sizes as (
    select * from {{ ref('int_embedding_sizes') }}
    union all
    select * from {{ ref('int_prior_sizes') }}
),

measured as (
    {% for trained in [ref('trained_vectors'), ref('trained_prior_vectors')] %}
        select * from {{ trained }}
        where replicate = 0 and position = 0
        {{ 'union all' if loop.first }}
    {% endfor %}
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
    from sizes
    left join measured on sizes.embedding_id = measured.embedding_id
)

select
    *,
    problem is null as is_usable
from judged

-- A month's scores depend on its activity, the vectors and the thresholds.
with

embeddings as (
    select
        platform,
        bit_xor({{ hash_key(['community_id', 'vector']) }}) as stamp
    from {{ ref('int_whole_vectors') }}
    group by platform
)

select
    months.platform,
    months.month_id,
    months.records,
    cast({{ hash_key([
        'months.stamp',
        'embeddings.stamp',
        'settings.min_communities',
        'settings.min_actions',
    ]) }} as string) as stamp
from {{ ref('int_activity_plan') }} as months
inner join embeddings on months.platform = embeddings.platform
inner join {{ source('workspace', 'settings') }} as settings
    on months.platform = settings.platform
where months.month_id > 0

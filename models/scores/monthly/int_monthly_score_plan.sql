-- A month's scores depend on its activity, the vectors, the thresholds and any
-- reference scores.
with

embeddings as (
    select
        platform,
        bit_xor({{ hash_key(['community_id', 'vector']) }}) as stamp
    from {{ ref('int_whole_vectors') }}
    group by platform
),

pins as (
    select
        platform,
        bit_xor({{ hash_key(['gs_score', 'users']) }}) as stamp
    from {{ source('workspace', 'reference') }}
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
        'pins.stamp',
    ]) }} as string) as stamp
from {{ ref('int_activity_plan') }} as months
inner join embeddings on months.platform = embeddings.platform
inner join {{ source('workspace', 'settings') }} as settings
    on months.platform = settings.platform
left join pins on months.platform = pins.platform
where months.month_id > 0

-- What each finding compares: the outer quartiles, in each replicate and segment.
{{ config(materialized='view') }}

select
    observations.platform,
    scores.replicate,
    observations.analysis,
    observations.claim,
    observations.is_rate,
    segments.segment,
    segments.segment_value,
    observations.user_id as unit_id,
    case when scores.gs_quartile = 4 then 1 else 0 end as is_specialist,
    observations.stratum * 100 + scores.activity_bin as stratum,
    scores.concentration_bin,
    observations.trials,
    observations.total,
    observations.net_total
from {{ ref('int_observations') }} as observations
inner join {{ ref('int_scoped_scores') }} as scores
    on observations.user_id = scores.user_id and observations.scope = scores.scope
inner join {{ ref('int_segments') }} as segments
    on observations.user_id = segments.user_id
where scores.gs_quartile in (1, 4)

union all

-- Here the units are communities: is the gap of the first month there in the last?
select
    platform,
    0 as replicate,
    'community_stability' as analysis,
    'community_stability' as claim,
    false as is_rate,
    'all' as segment,
    'all' as segment_value,
    community_id as unit_id,
    case when starting_quartile = 4 then 1 else 0 end as is_specialist,
    0 as stratum,
    cast(null as int) as concentration_bin,
    1 as trials,
    corrected_score as total,
    fresh_score as net_total
from {{ ref('int_stable_ends') }}

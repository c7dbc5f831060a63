with

grouped as (
    select
        observations.platform,
        observations.claim,
        observations.is_rate,
        segments.segment,
        segments.segment_value,
        splits.split,
        {{ score_group('observations') }} as score_group,
        observations.trials,
        observations.total
    from {{ ref('int_user_observations') }} as observations
    inner join {{ ref('int_segments') }} as segments
        on observations.user_id = segments.user_id
    cross join {{ splits() }}
)

{{ estimates(
    'grouped',
    ['platform', 'claim', 'segment', 'segment_value', 'split', 'score_group', 'is_rate'],
    is_rate='is_rate'
) }}

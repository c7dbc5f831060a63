select
    platform,
    study,
    outcome,
    window_number,
    period,
    treated_mean,
    control_mean,
    effect,
    effect - margin as low,
    effect + margin as high,
    treated,
    controls
from {{ ref('int_event_contrasts') }}
where window_number != 0

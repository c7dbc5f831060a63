select
    platform,
    split,
    score_group,
    users,
    n,
    estimate as rate,
    ci_low,
    ci_high
from {{ ref('outcome_rates') }}
where claim = 'exceptional_comments' and segment = 'all'

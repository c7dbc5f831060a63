-- A trial is a reply; it succeeds if it outscores its parent.
{{ config(materialized='ephemeral') }}

select
    platform,
    'exceptional_comments' as claim,
    true as is_rate,
    user_id,
    stratum,
    replies as trials,
    1e0 * exceptional as total
from {{ ref('int_reply_totals') }}

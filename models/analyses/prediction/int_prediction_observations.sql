-- How well each sampled user's centre of mass predicts what they join. The other
-- methods are compared too, for the note on that claim.
{{ config(materialized='ephemeral') }}

select
    platform,
    case
        when method = 'centre_of_mass' then 'predictability'
        else 'method:' || method
    end as claim,
    false as is_rate,
    user_id,
    0 as stratum,
    1 as trials,
    average_precision as total
from {{ ref('int_precisions') }}
where method != 'random'

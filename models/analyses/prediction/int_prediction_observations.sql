-- How well each sampled user's centre of mass predicts what they join. The other
-- methods are compared too, for the note on that claim. A generalist's centre lies
-- near what everyone joins, which `net_total` takes out.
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
    average_precision as total,
    case when method = 'centre_of_mass' then chance_gain else average_precision end
        as net_total
from {{ ref('int_precisions') }}
where method != 'random'

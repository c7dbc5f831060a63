-- Whether each platform that predicts has enough data before the cutoff to train on.
with

sizes as (
    {{ embedding_sizes('prior', ref('int_prior_vocabulary'), ref('int_prior_totals')) }}
)

select sizes.*
from sizes
inner join {{ ref('int_periods') }} as periods on sizes.platform = periods.platform
where periods.holds_out_pairs or periods.cutoff is not null

-- Centre of mass minus collaborative filtering, user by user. An interval cannot show
-- that two methods are equal, so the adjusted gap is against 90% of the rival.
{{ config(materialized='ephemeral') }}

{% set keys = ['platform', 'segment', 'segment_value'] %}

with

paired as (
    select
        own.platform,
        segments.segment,
        segments.segment_value,
        1 as trials,
        own.average_precision as own_precision,
        rival.average_precision as rival_precision
    from {{ ref('int_precisions') }} as own
    inner join {{ ref('int_precisions') }} as rival on own.user_id = rival.user_id
    inner join {{ ref('int_segments') }} as segments on own.user_id = segments.user_id
    where own.method = 'centre_of_mass' and rival.method = 'collaborative_filtering'
),

hits as (
    select
        {{ keys | join(', ') }},
        count(case when own_precision + rival_precision > 0 then 1 end) as users_hit
    from paired
    group by {{ keys | join(', ') }}
),

{% for adjustment, share in [('raw', '1e0'), ('adjusted', '0.9e0')] %}
    {{ adjustment }}_gaps as (
        select
            *,
            own_precision - {{ share }} * rival_precision as total
        from paired
    ),

    {{ adjustment }}_means as (
        {{ estimates(adjustment ~ '_gaps', keys, is_rate='false') }}
    ){{ ',' if not loop.last }}
{% endfor %}

select
    {{ keys | join(', ') }},
    {% for adjustment in ['raw', 'adjusted'] %}
        {{ adjustment }}_means.estimate as {{ adjustment }}_effect,
        {% for end in ['low', 'high'] %}
            case when hits.users_hit >= 10 then {{ adjustment }}_means.ci_{{ end }} end
                as {{ adjustment }}_{{ end }},
        {% endfor %}
    {% endfor %}
    raw_means.users,
    hits.users_hit
from hits
inner join raw_means using ({{ keys | join(', ') }})
inner join adjusted_means using ({{ keys | join(', ') }})

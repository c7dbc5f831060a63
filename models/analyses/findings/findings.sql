-- Every claim of the paper has a row for 'all', even where it cannot be tested.
with

claims as (select * from {{ ref('claims') }}),

listed as (
    select
        settings.platform,
        claims.analysis,
        claims.claim,
        'all' as segment,
        'all' as segment_value
    from {{ source('workspace', 'settings') }} as settings
    cross join claims

    union distinct

    select
        platform,
        analysis,
        claim,
        segment,
        segment_value
    from {{ ref('int_findings') }}
    where replicate = 0
),

replicates as (
    select
        platform,
        claim,
        segment,
        segment_value,
        min(adjusted_effect) as lowest,
        max(adjusted_effect) as highest,
        min(direction) = max(direction) as agree
    from {{ ref('int_findings') }}
    group by platform, claim, segment, segment_value
    having count(*) > 1
),

found as (
    select *
    from {{ ref('int_findings') }}
    where replicate = 0
)

select
    listed.platform,
    listed.claim,
    listed.segment,
    listed.segment_value,
    claims.statement,
    case
        when coalesce(found.direction, 0) = 0 then 'cannot tell'
        when found.direction = claims.direction then 'supports'
        when claims.direction is not null then 'contradicts'
        when found.direction = 1 then 'higher for specialists'
        else 'higher for generalists'
    end as verdict,
    case
        when prerequisites.problem is not null then prerequisites.problem
        when not coalesce(found.has_enough_events, false)
            then
                'One of the outer quartiles has fewer than 10 '
                || case when found.is_rate then 'events.' else 'members.' end
        when found.adjusted_low is null
            then 'Too few generalists and specialists are alike in activity.'
        when found.direction = 0 then 'The adjusted interval includes zero.'
    end as reason,
    found.is_rate,
    coalesce(found.users, 0) as users,
    coalesce(found.n, 0) as n,
    found.generalist_mean,
    found.specialist_mean,
    {% for adjustment in ['raw', 'adjusted', 'concentration'] %}
        found.{{ adjustment }}_effect,
        found.{{ adjustment }}_low,
        found.{{ adjustment }}_high,
    {% endfor %}
    replicates.lowest as replicate_lowest,
    replicates.highest as replicate_highest,
    replicates.agree as replicates_agree,
    prerequisites.may_leak,
    listed.analysis
from listed
inner join {{ ref('int_prerequisites') }} as prerequisites
    on
        listed.platform = prerequisites.platform
        and listed.analysis = prerequisites.analysis
left join claims on listed.claim = claims.claim
{% for other in ['found', 'replicates'] %}
    left join {{ other }}
        on
            listed.platform = {{ other }}.platform
            and listed.claim = {{ other }}.claim
            and listed.segment = {{ other }}.segment
            and listed.segment_value = {{ other }}.segment_value
{% endfor %}

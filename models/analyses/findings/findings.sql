-- Every claim of the paper has a row for 'all', even where it cannot be tested.
{% set keys = ['platform', 'claim', 'segment', 'segment_value'] %}

with

claims as (select * from {{ ref('claims') }}),

notes as (select * from {{ ref('int_method_notes') }}),

found as (
    select *
    from {{ ref('int_findings') }}
    where replicate = 0 and claim not like 'method:%'
),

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
    from found
),

replicates as (
    select
        {{ keys | join(', ') }},
        min(adjusted_effect) as lowest,
        max(adjusted_effect) as highest,
        min(coalesce(direction, 0)) = max(coalesce(direction, 0)) as agree
    from {{ ref('int_findings') }}
    group by {{ keys | join(', ') }}
    having count(*) > 1
),

-- Why each one gets no test, if it does not.
screened as (
    select
        listed.*,
        prerequisites.problem is null and prerequisites.leak is not null as may_leak,
        coalesce(
            prerequisites.problem,
            prerequisites.leak,
            case when found.claim is null then 'There is too little to compare.' end,
            found.problem
        ) as problem
    from listed
    inner join {{ ref('int_prerequisites') }} as prerequisites
        on
            listed.platform = prerequisites.platform
            and listed.analysis = prerequisites.analysis
    left join found
        on
            {% for key in keys %}
                {{ 'and' if not loop.first }} listed.{{ key }} = found.{{ key }}
            {% endfor %}
)

select
    screened.platform,
    screened.claim,
    screened.segment,
    screened.segment_value,
    claims.statement,
    case
        when screened.problem is not null or found.direction = 0 then 'cannot tell'
        when found.direction = claims.direction then 'supports'
        when claims.direction is not null then 'contradicts'
        when found.direction = 1 then 'higher for specialists'
        else 'higher for generalists'
    end as verdict,
    case
        when screened.problem is not null then screened.problem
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
    case when not screened.may_leak then replicates.agree end as replicates_agree,
    screened.may_leak,
    screened.analysis,
    screened.problem is null as is_tested,
    claims.baseline,
    case when screened.problem is null then notes.note end as note
from screened
left join claims on screened.claim = claims.claim
{% for other in ['found', 'replicates', 'notes'] %}
    left join {{ other }}
        on
            {% for key in keys %}
                {{ 'and' if not loop.first }} screened.{{ key }} = {{ other }}.{{ key }}
            {% endfor %}
{% endfor %}

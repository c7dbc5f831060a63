-- Where another method of prediction shows a gap that centre of mass does not, or
-- lacks the one that it shows: what each of the others found, in words.
{{ config(materialized='ephemeral') }}

{% set methods = [
    ('collaborative_filtering', 'collaborative filtering'),
    ('blend', 'the blend'),
    ('popularity', 'popularity'),
] %}

with

directions as (
    select
        platform,
        segment,
        segment_value,
        {% for method, _ in methods %}
            max(case when claim = 'method:{{ method }}' then direction end)
                as {{ method }},
        {% endfor %}
        max(case when claim = 'predictability' then direction end) as centre_of_mass
    from {{ ref('int_findings') }}
    where replicate = 0 and analysis = 'prediction'
    group by platform, segment, segment_value
)

select
    platform,
    'predictability' as claim,
    segment,
    segment_value,
    'Other methods disagree: ' || concat_ws(
        '; ',
        {% for method, name in methods %}
            case nullif({{ method }}, centre_of_mass)
                when 1 then '{{ name }} predicts specialists better'
                when -1 then '{{ name }} predicts generalists better'
                when 0 then '{{ name }} shows no clear gap'
            end,
        {% endfor %}
        null
    ) || '.' as note
from directions
where
    {% for method, _ in methods %}
        {{ 'or' if not loop.first }} {{ method }} != centre_of_mass
    {% endfor %}

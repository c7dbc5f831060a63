with

listed as (
    select
        platform,
        family,
        count(*) as analogies
    from {{ ref('int_analogies') }}
    group by platform, family
),

answered as (
    select
        platform,
        family,
        count(*) as answered,
        avg(case when answer_rank = 1 then 1e0 else 0e0 end) as top_1,
        avg(case when answer_rank <= 5 then 1e0 else 0e0 end) as top_5
    from {{ ref('analogy_answers') }}
    group by platform, family
)

select
    listed.platform,
    listed.family,
    listed.analogies,
    coalesce(answered.answered, 0) as answered,
    1e0 * coalesce(answered.answered, 0) / listed.analogies as coverage,
    answered.top_1,
    answered.top_5
from listed
left join answered
    on listed.platform = answered.platform and listed.family = answered.family

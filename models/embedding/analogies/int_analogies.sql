-- Every a:b::c:d of four different names, from two pairs of one family.
{{ config(materialized='view') }}

select
    ab.platform,
    ab.family,
    ab.a_position as a,
    ab.b_position as b,
    cd.a_position as c,
    cd.b_position as d
from {{ ref('int_analogy_pairs') }} as ab
inner join {{ ref('int_analogy_pairs') }} as cd
    on ab.platform = cd.platform and ab.family = cd.family
where
    ab.a_key not in (cd.a_key, cd.b_key) and ab.b_key not in (cd.a_key, cd.b_key)

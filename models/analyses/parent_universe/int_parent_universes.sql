-- For each scored user who replied to three or more other scored users: the
-- GS-score over those users' centres of mass, weighted by replies. `chance_score` is
-- what it would be if those users were only as alike as the shuffled parents are.
{{ config(
    materialized='batched_table',
    post_hook="{{ release_vectors(ref('int_user_centres')) }}",
) }}
{{ user_batches(ref('int_replies')) }}

with

links as (
    {% for is_real, parent in [
        ('true', 'parent_user_id'), ('false', 'chance_user_id')
    ] %}
        select
            replies.user_id,
            {{ is_real }} as is_real,
            replies.{{ parent }} as partner_id,
            count(*) as weight
        from {{ ref('int_replies') }} as replies
        where
            replies.user_id not in (replies.parent_user_id, replies.{{ parent }})
            and {{ in_batch('replies') }}
        group by replies.user_id, replies.{{ parent }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

partners as (
    select
        links.user_id,
        links.is_real,
        links.weight,
        parents.vector_id,
        parents.gs_score
    from links
    inner join {{ ref('int_user_centres') }} as parents
        on links.partner_id = parents.user_id
    -- Gathering each user's rows is far quicker when they lie together.
    order by links.user_id
),

totals as (
    select
        user_id,
        is_real,
        count(*) as parents,
        sum(weight) as replies,
        sum(1e0 * weight * weight) / pow(sum(weight), 2) as concentration,
        sum(weight * gs_score) / sum(weight) as mean_parent_score
    from partners
    group by user_id, is_real
),

norms as (
    {{ sum_norms('partners', ref('int_user_centres'), ['user_id', 'is_real']) }}
),

universes as (
    select
        totals.*,
        {{ gs_score('norms.norm', 'totals.replies') }} as universe_score,
        {{ cosine_without(
            'pow(norms.norm / totals.replies, 2)', 'totals.concentration'
        ) }} as coherence
    from totals
    inner join
        norms
        on totals.user_id = norms.user_id and totals.is_real = norms.is_real
)

select
    met.user_id,
    met.parents,
    met.mean_parent_score,
    met.universe_score,
    case
        when chance.coherence is not null
            then round(sqrt(greatest(
                met.concentration + (1 - met.concentration) * chance.coherence, 0
            )), 6)
    end as chance_score
from universes as met
inner join {{ ref('int_user_centres') }} as authors on met.user_id = authors.user_id
left join universes as chance on met.user_id = chance.user_id and not chance.is_real
where met.is_real and met.parents >= 3

-- For each scored user who replied to three or more other scored users: the
-- GS-score over those users' centres of mass, weighted by replies.
{{ config(
    materialized='batched_table',
    post_hook="{{ release_vectors(ref('int_user_centres')) }}",
) }}
{{ user_batches(ref('int_replies')) }}

with

links as (
    select
        replies.user_id,
        replies.parent_user_id,
        count(*) as weight
    from {{ ref('int_replies') }} as replies
    where replies.parent_user_id != replies.user_id and {{ in_batch('replies') }}
    group by replies.user_id, replies.parent_user_id
),

partners as (
    select
        links.user_id,
        links.weight,
        parents.vector_id,
        parents.gs_score
    from links
    inner join {{ ref('int_user_centres') }} as parents
        on links.parent_user_id = parents.user_id
),

totals as (
    select
        user_id,
        count(*) as parents,
        sum(weight) as replies,
        sum(weight * gs_score) / sum(weight) as mean_parent_score
    from partners
    group by user_id
    having count(*) >= 3
),

norms as (
    {{ sum_norms('partners', ref('int_user_centres'), ['user_id']) }}
)

select
    totals.user_id,
    totals.parents,
    totals.mean_parent_score,
    {{ gs_score('norms.norm', 'totals.replies') }} as universe_score
from totals
inner join norms on totals.user_id = norms.user_id
inner join {{ ref('int_user_centres') }} as authors on totals.user_id = authors.user_id

-- Average precision at 10 of each method, for each sampled user who joins a
-- community of the prior vocabulary in the follow-up, or has one held out.
with

joined as (
    select
        user_id,
        community_id
    from {{ ref('int_new_memberships') }}
    where is_new

    union all

    select
        pairs.user_id,
        pairs.community_id
    from {{ ref('stg_pairs') }} as pairs
    inner join {{ ref('int_periods') }} as periods on pairs.platform = periods.platform
    left join {{ ref('int_prior_pairs') }} as known
        on pairs.user_id = known.user_id and pairs.community_id = known.community_id
    where periods.holds_out_pairs and known.user_id is null
),

targets as (
    select
        users.platform,
        joined.user_id,
        joined.community_id
    from joined
    inner join {{ ref('int_prediction_users') }} as users
        on joined.user_id = users.user_id
    inner join {{ ref('int_vocabulary') }} as vocabulary
        on joined.community_id = vocabulary.community_id and vocabulary.scope = 'prior'
),

sizes as (
    select
        platform,
        user_id,
        count(*) as targets
    from targets
    group by platform, user_id
),

hits as (
    select
        recommended.user_id,
        recommended.method,
        1e0 * row_number() over (
            partition by recommended.user_id, recommended.method
            order by recommended.place
        ) / recommended.place as hit_precision
    from {{ ref('recommended') }} as recommended
    inner join targets
        on
            recommended.user_id = targets.user_id
            and recommended.community_id = targets.community_id
),

methods as (select distinct method from {{ ref('recommended') }})

select
    sizes.platform,
    sizes.user_id,
    methods.method,
    coalesce(sum(hits.hit_precision), 0) / least(sizes.targets, 10)
        as average_precision
from sizes
cross join methods
left join hits on sizes.user_id = hits.user_id and methods.method = hits.method
group by sizes.platform, sizes.user_id, methods.method, sizes.targets

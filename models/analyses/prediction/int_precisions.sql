-- Average precision at 10 of each method, for each sampled user who joins a
-- community of the prior vocabulary in the follow-up, or has one held out.
-- `chance_precision` is that of the same guesses at what a partner joined: the next
-- user in a fixed random order, by activity.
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

partners as (
    select
        scores.platform,
        scores.user_id,
        lead(scores.user_id) over (
            partition by scores.platform
            order by scores.activity_bin, {{ hash_key(['scores.user_id']) }}
        ) as partner_id
    from {{ ref('int_prior_scores') }} as scores
    where scores.user_id in (select targets.user_id from targets)
),

truths as (
    select
        user_id,
        true as is_own,
        community_id
    from targets

    union all

    select
        partners.user_id,
        false as is_own,
        targets.community_id
    from partners
    inner join targets on partners.partner_id = targets.user_id
    left join {{ ref('int_prior_pairs') }} as known
        on
            partners.user_id = known.user_id
            and targets.community_id = known.community_id
    where known.user_id is null
),

sizes as (
    select
        user_id,
        least(count(case when is_own then 1 end), 10) as own_targets,
        least(count(case when not is_own then 1 end), 10) as chance_targets
    from truths
    group by user_id
),

hits as (
    select
        recommended.user_id,
        recommended.method,
        truths.is_own,
        1e0 * row_number() over (
            partition by recommended.user_id, recommended.method, truths.is_own
            order by recommended.place
        ) / recommended.place as hit_precision
    from {{ ref('recommended') }} as recommended
    inner join truths
        on
            recommended.user_id = truths.user_id
            and recommended.community_id = truths.community_id
),

methods as (select distinct method from {{ ref('recommended') }})

select
    partners.platform,
    partners.user_id,
    partners.partner_id,
    methods.method,
    sum(case when hits.is_own then hits.hit_precision else 0 end) / sizes.own_targets
        as average_precision,
    sum(case when not hits.is_own then hits.hit_precision else 0 end)
    / nullif(sizes.chance_targets, 0) as chance_precision
from partners
inner join sizes on partners.user_id = sizes.user_id
cross join methods
left join hits on partners.user_id = hits.user_id and methods.method = hits.method
group by
    partners.platform,
    partners.user_id,
    partners.partner_id,
    methods.method,
    sizes.own_targets,
    sizes.chance_targets

-- Average precision at 10 of each method, for each sampled user who joins a
-- community of the prior vocabulary in the follow-up, or has one held out.
-- `chance_gain` is how much better the guesses fit what the user joined than what a
-- partner did: the next user in a fixed random order, by activity. It counts only the
-- communities that were new to both.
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
    inner join {{ ref('int_prior_vocabulary') }} as vocabulary
        on joined.community_id = vocabulary.community_id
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
        'all' as side,
        community_id
    from targets

    {% for side, joiner, other in [
        ('own', 'user_id', 'partner_id'), ('partner', 'partner_id', 'user_id')
    ] %}
        union all

        select
            partners.user_id,
            '{{ side }}' as side,
            targets.community_id
        from partners
        inner join targets on partners.{{ joiner }} = targets.user_id
        left join {{ ref('int_prior_pairs') }} as known
            on
                partners.{{ other }} = known.user_id
                and targets.community_id = known.community_id
        where known.user_id is null
    {% endfor %}
),

sizes as (
    select
        user_id,
        side,
        least(count(*), 10) as targets
    from truths
    group by user_id, side
),

hits as (
    select
        recommended.user_id,
        recommended.method,
        truths.side,
        1e0 * row_number() over (
            partition by recommended.user_id, recommended.method, truths.side
            order by recommended.place
        ) / recommended.place as hit_precision
    from {{ ref('recommended') }} as recommended
    inner join truths
        on
            recommended.user_id = truths.user_id
            and recommended.community_id = truths.community_id
),

methods as (select distinct method from {{ ref('recommended') }}),

precisions as (
    select
        sizes.user_id,
        sizes.side,
        methods.method,
        coalesce(sum(hits.hit_precision), 0) / sizes.targets as score
    from sizes
    cross join methods
    left join hits
        on
            sizes.user_id = hits.user_id
            and sizes.side = hits.side
            and methods.method = hits.method
    group by sizes.user_id, sizes.side, methods.method, sizes.targets
)

select
    partners.platform,
    partners.user_id,
    partners.partner_id,
    precisions.method,
    max(case when precisions.side = 'all' then precisions.score end)
        as average_precision,
    max(case when precisions.side = 'own' then precisions.score end)
    - max(case when precisions.side = 'partner' then precisions.score end)
        as chance_gain
from partners
inner join precisions on partners.user_id = precisions.user_id
group by partners.platform, partners.user_id, partners.partner_id, precisions.method

-- The last month's score of each community that started in an outer quartile. Members
-- who stay carry their own habits from one month to the other, so `fresh_score` is
-- that of the users who had no score in the first month.
with

ends as (
    select *
    from {{ ref('int_stable_scores') }}
    where is_last_month and starting_quartile in (1, 4)
),

fresh as (
    select
        ends.community_id,
        sum(activity.weight * scores.corrected_score) / sum(activity.weight) as score
    from ends
    inner join {{ ref('stg_activity') }} as activity
        on
            ends.community_id = activity.community_id
            and ends.month_id = activity.month_id
    inner join {{ ref('int_monthly_user_scores') }} as scores
        on activity.user_id = scores.user_id and activity.month_id = scores.month_id
    left join {{ ref('int_monthly_user_scores') }} as earlier
        on activity.user_id = earlier.user_id and ends.first_month_id = earlier.month_id
    where
        earlier.user_id is null
        and scores.corrected_score is not null
        and activity.weight > 0
    group by ends.community_id
)

select
    ends.platform,
    ends.community_id,
    ends.starting_quartile,
    ends.corrected_score,
    fresh.score as fresh_score
from ends
left join fresh on ends.community_id = fresh.community_id

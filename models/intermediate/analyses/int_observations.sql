-- Every per-user outcome in one shape: a number of trials and their total, in a
-- stratum of whatever is adjusted for besides activity.
with

joins as (
    select
        user_id,
        count(*) as joins,
        count(case when active_months = 63 then 1 end) as retained
    from {{ ref('int_joins') }}
    group by user_id
),

observations as (
    select
        histories.platform,
        'community_retention' as analysis,
        'community_retention' as claim,
        true as is_rate,
        joins.user_id,
        histories.stratum,
        joins.joins as trials,
        1e0 * joins.retained as total
    from joins
    inner join {{ ref('int_user_histories') }} as histories
        on joins.user_id = histories.user_id

    union all

    select
        platform,
        'platform_retention' as analysis,
        'platform_retention' as claim,
        true as is_rate,
        user_id,
        stratum,
        1 as trials,
        case when stayed then 1e0 else 0e0 end as total
    from {{ ref('int_user_histories') }}
    where stayed is not null

    union all

    select
        platform,
        'exceptional_comments' as analysis,
        'exceptional_comments' as claim,
        true as is_rate,
        user_id,
        stratum,
        replies as trials,
        1e0 * exceptional as total
    from {{ ref('int_reply_totals') }}

    union all

    -- More parents mean a lower score by arithmetic alone, so they are the stratum.
    select
        users.platform,
        'parent_universe' as analysis,
        'parent_universe' as claim,
        false as is_rate,
        universes.user_id,
        cast(floor(log2(universes.parents + 0.5e0)) as int) as stratum,
        1 as trials,
        universes.universe_score as total
    from {{ ref('int_parent_universes') }} as universes
    inner join {{ ref('int_users') }} as users on universes.user_id = users.user_id

    union all

    select
        platform,
        'prediction' as analysis,
        'predictability' as claim,
        false as is_rate,
        user_id,
        0 as stratum,
        1 as trials,
        average_precision as total
    from {{ ref('int_precisions') }}
    where method = 'centre_of_mass'

    union all

    select
        outcomes.platform,
        'own_outcomes' as analysis,
        'own:' || outcomes.name as claim,
        outcomes.is_rate,
        outcomes.user_id,
        coalesce(histories.stratum, 0) as stratum,
        1 as trials,
        outcomes.value as total
    from {{ ref('int_own_outcomes') }} as outcomes
    left join {{ ref('int_user_histories') }} as histories
        on outcomes.user_id = histories.user_id
)

select
    observations.*,
    ready.scope
from observations
inner join {{ ref('int_ready') }} as ready
    on
        observations.platform = ready.platform
        and observations.analysis = ready.analysis
inner join {{ ref('int_user_scores') }} as scores
    on observations.user_id = scores.user_id and ready.scope = scores.scope
where scores.replicate = 0

with

sides as (
    select
        community_id,
        is_core,
        cast(sum(users) as bigint) as users,
        sum(total) / sum(users) as mean,
        case
            when sum(users) > 1
                then
                    greatest(sum(square_total) - pow(sum(total), 2) / sum(users), 0)
                    / (sum(users) - 1) / sum(users)
        end as variance
    from {{ ref('int_core_totals') }}
    group by community_id, is_core
),

errors as (
    select
        core.community_id,
        sqrt(core.variance + others.variance) as standard_error,
        {{ welch_degrees(
            'core.variance', 'core.users - 1', 'others.variance', 'others.users - 1'
        ) }} as degrees
    from sides as core
    inner join sides as others on core.community_id = others.community_id
    where core.is_core and not others.is_core
)

select
    communities.platform,
    communities.community,
    thresholds.core_actions,
    thresholds.core_members,
    thresholds.other_members,
    1e0 * coalesce(core.users, 0) / thresholds.core_members as core_scored_share,
    1e0 * coalesce(others.users, 0) / thresholds.other_members as other_scored_share,
    core.mean as core_score,
    others.mean as other_score,
    core.mean - others.mean as difference,
    core.mean - others.mean - {{ t('errors.degrees') }} * errors.standard_error
        as ci_low,
    core.mean - others.mean + {{ t('errors.degrees') }} * errors.standard_error
        as ci_high
from {{ ref('int_core_thresholds') }} as thresholds
inner join {{ ref('int_communities') }} as communities
    on thresholds.community_id = communities.community_id
left join sides as core on thresholds.community_id = core.community_id and core.is_core
left join sides as others
    on thresholds.community_id = others.community_id and not others.is_core
left join errors on thresholds.community_id = errors.community_id

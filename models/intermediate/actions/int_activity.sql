-- Actions per user, community and month, on integer keys.
{{ config(materialized='monthly_table') }}
{{ month_batches(ref('int_activity_plan')) }}

select
    tallies.platform,
    tallies.month_id,
    tallies.user_id,
    aliases.community_id,
    cast(sum(tallies.actions) as bigint) as actions,
    cast(sum(tallies.stars) as bigint) as stars
from {{ ref('int_tallies') }} as tallies
inner join {{ ref('int_community_aliases') }} as aliases
    on
        tallies.community = aliases.community
        and tallies.platform = aliases.platform
        and tallies.repo_id is not distinct from aliases.repo_id
where {{ in_batch('tallies') }} and tallies.left_out is null
group by
    tallies.platform, tallies.month_id, tallies.user_id, aliases.community_id

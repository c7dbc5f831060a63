-- Actions per month, user and community, under the names as they were spelled.
{{ config(materialized='monthly_table') }}
{{ month_batches(ref('int_record_plan')) }}

with

tallies as (
    select
        platform,
        month_id,
        user_name,
        community,
        repo_id,
        left_out,
        cast(sum(actions) as bigint) as actions,
        cast(sum(stars) as bigint) as stars,
        -- Only repositories need times, to follow their renames.
        min(case when repo_id is not null then epoch end) as first_epoch,
        max(case when repo_id is not null then epoch end) as last_epoch
    from {{ ref('int_actions') }}
    group by platform, month_id, user_name, community, repo_id, left_out
)

select
    *,
    {{ user_id('platform', 'user_name') }} as user_id
from tallies

-- One row per user, under the most frequent spelling of the name; on GitHub, of the
-- latest login.
{{ config(materialized='batched_table') }}
{{ user_batches(ref('int_user_spellings')) }}

with

renamed as (
    select distinct
        user_id,
        user_name
    from {{ ref('int_github_logins') }}
),

spellings as (
    select
        months.platform,
        months.user_id,
        coalesce(renamed.user_name, months.user_name) as user_name,
        sum(case when months.left_out is null then months.actions else 0 end) as actions
    from {{ ref('int_user_spellings') }} as months
    left join renamed on months.user_id = renamed.user_id
    where months.user_name not in ('[deleted]', '') and {{ in_batch('months') }}
    group by
        months.platform, months.user_id, coalesce(renamed.user_name, months.user_name)
)

select
    platform,
    user_id,
    user_name,
    actions > 0 as is_counted
from spellings
-- By name as well as id, so that the key test would catch two names with one hash.
qualify row_number() over (
    partition by user_id, platform, {{ name_key('platform', 'user_name') }}
    order by actions desc, user_name asc
) = 1

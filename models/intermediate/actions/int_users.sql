-- One row per user, under the most frequent spelling of the name.
{{ user_batches(ref('int_user_spellings')) }}

with

spellings as (
    select
        months.platform,
        months.user_id,
        months.user_name,
        {{ name_key('months.platform', 'months.user_name') }} as user_key,
        sum(case when months.left_out is null then months.actions else 0 end) as actions
    from {{ ref('int_user_spellings') }} as months
    where months.user_name != '[deleted]' and {{ in_batch('months') }}
    group by months.platform, months.user_id, months.user_name
)

select
    platform,
    user_id,
    user_name,
    actions > 0 as is_counted
from spellings
-- By name as well as id, so that the key test would catch two names with one hash.
qualify row_number() over (
    partition by user_id, platform, user_key order by actions desc, user_name asc
) = 1

-- One row per user, under the most frequent spelling of the name.
{{ user_batches(ref('int_tallies')) }}

with

spellings as (
    select
        tallies.platform,
        tallies.user_id,
        tallies.user_name,
        sum(case when tallies.left_out is null then tallies.actions else 0 end)
            as actions
    from {{ ref('int_tallies') }} as tallies
    where {{ in_batch('tallies') }} and tallies.user_name != '[deleted]'
    group by tallies.platform, tallies.user_id, tallies.user_name
),

named as (
    select
        *,
        {{ name_key('platform', 'user_name') }} as user_key
    from spellings
)

select
    platform,
    user_id,
    user_name,
    actions > 0 as is_counted
from named
-- By name, not by id, so that the key test would catch two names with one hash.
qualify row_number() over (
    partition by user_id, platform, user_key order by actions desc, user_name asc
) = 1

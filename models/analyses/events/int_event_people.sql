-- Each person of each study, with their event's day and the study's windows. The
-- people of one study and day are a cohort, and share a pool of possible controls.
{% set pool_per_study, pool_per_person = 500000, 100 %}

with

ready as (
    select settings.*
    from {{ source('workspace', 'settings') }} as settings
    inner join {{ ref('int_ready') }} as ready on settings.platform = ready.platform
    where ready.analysis = 'event_studies'
),

recorded as (select * from {{ ref('int_days') }}),

spans as (
    select * from recorded
    where next_day_id is null
),

sizes as (
    select
        users.platform,
        count(*) as users
    from {{ ref('int_users') }} as users
    inner join ready on users.platform = ready.platform
    where users.is_counted
    group by users.platform
),

-- An event takes the date of the total that it falls in, since that total holds
-- actions from both sides of it.
dated as (
    select
        events.platform,
        events.study,
        events.user_name,
        ready.seed,
        ready.event_windows as windows,
        ready.event_window_days,
        spans.step,
        spans.first_day_id - spans.step + 1 as first_day_id,
        spans.last_day_id + spans.step - 1 as last_day_id,
        cast(coalesce(recorded.day_id, floor(events.epoch / 86400)) as int) as day_id
    from {{ ref('stg_events') }} as events
    inner join ready on events.platform = ready.platform
    inner join spans on events.platform = spans.platform
    left join recorded
        on
            spans.platform = recorded.platform
            and floor(events.epoch / 86400) >= recorded.day_id
            and floor(events.epoch / 86400) < recorded.next_day_id
            and spans.step > 1
),

-- The longest window that half of the people have room for: `windows` of them on each
-- side of the event, and an earlier one in which to check the trend.
rooms as (
    select
        platform,
        study,
        {{ quantile(
            'case when day_id between first_day_id and last_day_id then floor(least(
                (day_id - first_day_id) / (windows + 1), (last_day_id - day_id) / windows
            )) end',
            0.5,
        ) }} as days
    from dated
    group by platform, study
),

windowed as (
    select
        dated.*,
        cast(coalesce(
            dated.event_window_days,
            case
                when dated.step >= 28 then 31 * round(dated.step / 30.4)
                when coalesce(rooms.days, 28) >= 28 then 28
                else
                    greatest(
                        rooms.days
                        - case when rooms.days > 7 then rooms.days % 7 else 0 end,
                        dated.step
                    )
            end
        ) as int) as window_days
    from dated
    inner join rooms on dated.platform = rooms.platform and dated.study = rooms.study
)

select
    windowed.platform,
    windowed.study,
    windowed.user_name,
    users.user_id,
    {{ hash_key(['windowed.platform', 'windowed.study', 'windowed.day_id']) }}
        as cohort_id,
    windowed.day_id as event_day_id,
    windowed.seed,
    cast(windowed.windows as int) as windows,
    windowed.window_days,
    windowed.first_day_id,
    windowed.last_day_id,
    -- The share of the platform's users from which the cohort's controls are drawn.
    greatest(
        {{ pool_per_study }}e0
        / count(*) over (partition by windowed.platform, windowed.study),
        {{ pool_per_person }}
    )
    * count(*) over (partition by windowed.platform, windowed.study, windowed.day_id)
    / sizes.users as pool_share
from windowed
inner join sizes on windowed.platform = sizes.platform
left join {{ ref('int_users') }} as users
    on {{ is_named('users', 'windowed') }} and users.is_counted

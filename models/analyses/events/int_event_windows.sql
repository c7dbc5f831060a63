-- The windows of each cohort that can be followed. One that overlaps missing data is
-- left out, since it would pose as a fall in activity.
with

cohorts as (
    select distinct
        platform,
        study,
        cohort_id,
        event_day_id,
        seed,
        pool_share,
        windows,
        window_days,
        first_day_id as data_from
    from {{ ref('int_event_people') }}
    where
        user_id is not null
        and event_day_id between first_day_id + (windows + 1) * window_days
        and last_day_id - windows * window_days
),

numbered as (
    select
        *,
        {{ each_integer('-2 * windows', 'windows') }} as window_number
    from cohorts
),

-- The event's own day is in no window.
placed as (
    select
        *,
        case
            when window_number > 0 then 'after'
            when window_number >= -windows then 'before'
            else 'earlier'
        end as period,
        event_day_id + window_number * window_days
        - case when window_number > 0 then window_days - 1 else 0 end as first_day_id
    from numbered
    where window_number != 0
),

whole as (
    select placed.*
    from placed
    left join {{ ref('int_holes') }} as holes
        on
            placed.platform = holes.platform
            and holes.community_id is null
            and placed.first_day_id <= holes.last_day_id
            and placed.first_day_id + placed.window_days > holes.first_day_id
    where holes.platform is null and placed.first_day_id >= placed.data_from
),

followed as (
    select cohort_id
    from whole
    group by cohort_id
    having count(distinct period) = 3
)

select
    whole.platform,
    whole.study,
    whole.cohort_id,
    whole.event_day_id,
    whole.seed,
    whole.pool_share,
    whole.period,
    cast(whole.window_number as int) as window_number,
    whole.window_number
    = max(case when whole.window_number < 0 then whole.window_number end)
        over (partition by whole.cohort_id) as is_last_before,
    cast(whole.first_day_id as int) as first_day_id,
    cast(whole.first_day_id + whole.window_days - 1 as int) as last_day_id
from whole
inner join followed on whole.cohort_id = followed.cohort_id

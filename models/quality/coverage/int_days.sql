-- Each day with a record, the silence that follows it, and the platform's rhythm.
with

recorded as (
    select distinct
        counts.platform,
        counts.month_id,
        cast(floor(counts.hour_id / 24) as int) as day_id
    from {{ ref('int_record_counts') }} as counts
    left join {{ ref('int_month_volumes') }} as volumes
        on counts.platform = volumes.platform and counts.month_id = volumes.month_id
    where counts.month_id > 0 and volumes.is_stray is not true
),

steps as (
    select
        *,
        lag(day_id) over (partition by platform order by day_id) as previous_day_id,
        lead(day_id) over (partition by platform order by day_id) as next_day_id
    from recorded
),

-- The step is 1 for daily data, 7 for weekly totals and 28 to 31 for monthly ones.
-- The usual gap is the same, except that it is 3 for weekdays alone.
rhythms as (
    select
        platform,
        min(day_id) as first_day_id,
        max(day_id) as last_day_id,
        coalesce(min(next_day_id - day_id), 1) as step,
        coalesce({{ quantile(
            'case when next_day_id - day_id <= 31 then next_day_id - day_id end', 0.9
        ) }}, 1) as usual_gap
    from steps
    group by platform
)

select
    steps.*,
    rhythms.first_day_id,
    rhythms.last_day_id,
    rhythms.step,
    rhythms.usual_gap,
    greatest(5, 3 * rhythms.usual_gap) as long_silence
from steps
inner join rhythms using (platform)

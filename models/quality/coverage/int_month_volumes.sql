-- Each month with data, and whether it has too little: for its dates to be believed,
-- beside the months before it, or of one kind of GH Archive event.
with

kinds as (
    select
        platform,
        month_id,
        kind,
        max(source = 'github') as is_archive,
        sum(actions) as actions
    from {{ ref('int_record_counts') }}
    where month_id > 0 and left_out is null
    group by platform, month_id, kind
),

-- A run is a stretch of months with no empty one in it.
totals as (
    select
        platform,
        month_id,
        max(is_archive) or (platform = 'github' and sum(actions) >= 1e6) as is_archive,
        cast(sum(actions) as bigint) as actions,
        month_id - row_number() over (partition by platform order by month_id) as run
    from kinds
    group by platform, month_id
),

-- The typical month is the one that the average action lies in.
believed as (
    select
        *,
        100e0 * max(actions) over (partition by platform, run)
        < sum(1e0 * actions * actions) over (partition by platform)
        / sum(actions) over (partition by platform) as is_stray
    from totals
),

names as (
    select distinct
        platform,
        kind
    from kinds
),

-- What should not collapse: all actions, and each kind of event beside the others.
series as (
    select
        platform,
        month_id,
        'all' as kind,
        actions,
        1e0 * actions as volume,
        5 as fall
    from believed
    where not is_stray

    union all

    select
        believed.platform,
        believed.month_id,
        names.kind,
        coalesce(kinds.actions, 0) as actions,
        coalesce(kinds.actions, 0e0)
        / greatest(believed.actions - coalesce(kinds.actions, 0), 1) as volume,
        2 as fall
    from believed
    inner join names
        on believed.platform = names.platform
    left join kinds
        on
            believed.platform = kinds.platform
            and believed.month_id = kinds.month_id
            and names.kind = kinds.kind
    where believed.is_archive and not believed.is_stray
),

numbered as (
    select
        *,
        row_number() over (partition by platform, kind order by month_id) as place
    from series
),

floors as (
    select
        own.platform,
        own.kind,
        own.place,
        {{ quantile('earlier.volume', 0.5) }} / own.fall as lasting_floor,
        {{ quantile(
            'case when own.place - earlier.place <= 3 then earlier.volume end', 0.5
        ) }} / own.fall as recent_floor,
        {{ quantile('earlier.actions', 0.5) }} as usual_actions
    from numbered as own
    inner join numbered as earlier
        on
            own.platform = earlier.platform
            and own.kind = earlier.kind
            and own.place - earlier.place between 1 and 12
    group by own.platform, own.kind, own.place, own.fall
),

-- A fall lasts until the volume is back above the floor that it fell through, so a
-- long hole cannot become the usual. It takes three months to set such a floor.
falls as (
    select
        later.platform,
        later.kind,
        later.month_id,
        max(later.volume) over (
            partition by floors.platform, floors.kind, floors.place order by later.place
        ) < case
            when later.place = floors.place and later.kind = 'all'
                then floors.recent_floor
            when floors.place <= 3 then null
            when later.kind = 'all'
                then least(floors.recent_floor, floors.lasting_floor)
            when floors.usual_actions >= greatest(100, 2 * later.actions)
                then floors.lasting_floor
        end as is_low
    from floors
    inner join numbered as later
        on
            floors.platform = later.platform
            and floors.kind = later.kind
            and floors.place <= later.place
),

lows as (
    select
        platform,
        month_id,
        max(kind = 'all') as is_nearly_empty,
        max(kind != 'all') as lacks_events
    from falls
    where is_low
    group by platform, month_id
)

select
    platform,
    month_id,
    believed.actions,
    believed.is_stray,
    coalesce(lows.is_nearly_empty, false) or coalesce(
        50 * believed.actions
        < lead(believed.actions) over (partition by platform order by month_id),
        false
    ) as is_nearly_empty,
    coalesce(lows.lacks_events, false) as lacks_events
from believed
left join lows using (platform, month_id)

-- Records that another copy supersedes: of two, the one read last counts.
{{ config(materialized='monthly_table') }}
{{ month_batches(ref('int_record_plan'), source('landed', 'parts')) }}

with

copies as (
    select
        platform,
        {{ month_id('month') }} as month_id,
        dump,
        line,
        row_number() over (
            partition by platform, month, id
            -- Content breaks ties, so that the split into files does not.
            order by
                coalesce({{ was_read_early('time', 'scored_at') }}, false) asc,
                scored_at desc nulls last,
                retrieved desc nulls last,
                user_name = '[deleted]' asc,
                score = 1 asc nulls last,
                score desc nulls last,
                user_name asc,
                community asc,
                time asc,
                parent_id asc nulls last,
                actions desc,
                dump asc,
                line asc
        ) as place
    from {{ source('landed', 'records') }} as landed
    where {{ in_dated_batch('landed') }} and id in (
        select records.id
        from {{ source('landed', 'records') }} as records
        where records.id is not null and {{ in_dated_batch('records') }}
        group by records.id
        having count(*) > 1
    )
)

select
    platform,
    month_id,
    dump,
    line
from copies
where place > 1

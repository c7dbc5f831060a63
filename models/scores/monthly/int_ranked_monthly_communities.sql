-- Monthly community scores with their quartiles.
with

means as (
    select *
    from {{ ref('int_monthly_community_scores') }}
    where half is null
)

{{ with_community_ranks('means', ['month_id']) }}

-- Each user's corrected score within each of a platform's ten largest contexts.
{{ config(materialized='batched_table') }}
{{ user_batches(ref('stg_activity')) }}

with

labelled as (
    select
        platform,
        user_id,
        community,
        repo_id,
        actions,
        weight,
        coalesce(context, '(none)') as context
    from {{ ref('int_actions') }}
    where
        user_id is not null
        and platform in (
            select ready.platform from {{ ref('int_ready') }} as ready
            where ready.analysis = 'contexts'
        )
),

contexts as (
    select
        platform,
        context,
        row_number() over (partition by platform order by actions desc, context asc)
            as place
    from (
        select
            platform,
            context,
            sum(actions) as actions
        from labelled
        group by platform, context
    ) as sizes
),

members as (
    select
        labelled.platform,
        labelled.user_id,
        labelled.context,
        contexts.place,
        aliases.community_id,
        sum(labelled.actions) as actions,
        {{ weight_sums('labelled') }}
    from labelled
    inner join contexts
        on labelled.platform = contexts.platform and labelled.context = contexts.context
    inner join {{ ref('int_community_aliases') }} as aliases
        on {{ is_alias_of('aliases', 'labelled') }}
    where contexts.place <= 10 and {{ in_batch('labelled') }}
    group by
        labelled.platform,
        labelled.user_id,
        labelled.context,
        contexts.place,
        aliases.community_id
),

scores as (
    {{ score_groups('members', ['user_id', 'context', 'place']) }}
)

select
    platform,
    user_id,
    context,
    place,
    corrected_score
from scores
where corrected_score is not null

{#
  The steps that turn a stored macro's arguments into `members`, or into an error.

  DuckDB pastes an argument wherever its parameter's name stands unqualified. So
  arguments are read once, in `request`, where no table can capture them, and every
  column that shares a name with a parameter is qualified.
#}

{% macro adhoc_listed_members(names, weights, may_subtract=false) %}
    {{ adhoc_request(
        'cast(' ~ names ~ ' as varchar[]) as names, '
        ~ 'cast(' ~ weights ~ ' as double[]) as amounts'
    ) }},

    wanted as materialized (
        select
            statuses.platform,
            generate_subscripts(request.names, 1) as place,
            unnest(request.names) as name,
            unnest(request.amounts) as weight
        from request, statuses
    ),

    {# A name comes before a label, and a label before one in another letter case. #}
    found as materialized (
        select *, count(*) over (partition by best.platform, best.place) as namesakes
        from (
            select *
            from (
                {% for kind, condition in [
                    (
                        '1',
                        name_key('known.platform', 'known.community') ~ ' = '
                        ~ name_key('wanted.platform', 'wanted.name'),
                    ),
                    (
                        '2 + (known.label != wanted.name)::int',
                        'known.label != known.community'
                        ~ ' and lower(known.label) = lower(wanted.name)',
                    ),
                ] %}
                    select
                        known.platform,
                        known.community,
                        known.is_in_vocabulary,
                        wanted.place,
                        wanted.name,
                        coalesce(wanted.weight, 1) as weight,
                        {{ kind }} as fit
                    from main.communities as known
                    inner join wanted on known.platform = wanted.platform and {{ condition }}
                    {{ 'union all' if not loop.last }}
                {% endfor %}
            ) as fits
            qualify fit = min(fit) over (partition by fits.platform, fits.place)
        ) as best
    ),

    {{ adhoc_choice(
        '[count(distinct found.place), count(*) filter (found.fit = 1)]'
    ) }},

    shared_labels as (
        select
            '''' || found.name || ''' is the label of several communities: '
            || array_to_string(list_sort(list(distinct found.community))[:10], ', ')
            || '. Give the name of one.' as complaint
        from found
        inner join choice on found.platform = choice.platform
        where found.namesakes > 1
        group by found.name
    ),

    unusable as materialized (
        select
            wanted.name,
            found.name is not null as is_known
        from wanted
        inner join choice on wanted.platform = choice.platform
        left join found on wanted.platform = found.platform and wanted.name = found.name
        where found.is_in_vocabulary is not true
    ),

    complaints as (
        select
            '''' || unusable.name || ''' is ' || case
                when unusable.is_known
                    then 'outside the vocabulary, so it has no vector'
                else 'not a known community'
            end || '. Near names: ' || array_to_string(max_by(
                case
                    when known.label = known.community then known.community
                    else known.community || ' (' || known.label || ')'
                end,
                greatest(
                    {{ adhoc_likeness('known.community', 'unusable.name') }},
                    {{ adhoc_likeness('known.label', 'unusable.name') }}
                ),
                3
            ), ', ') || '.' as complaint
        from main.communities as known
        inner join (
            select statuses.platform, unusable.*
            from statuses, (from unusable order by all limit 10) as unusable
        ) as unusable on known.platform = unusable.platform
        where known.is_in_vocabulary
        group by unusable.name, unusable.is_known
    ),

    {% call adhoc_members() %}
        when coalesce(len(request.names), 0) = 0
            then 'The list of communities is empty. Name at least one.'
        when list_count(request.names) < len(request.names)
            then 'A community''s name is null. Name it, or leave it out.'
        when len(request.amounts) != len(request.names)
            then 'There are ' || len(request.names) || ' communities and '
                || len(request.amounts) || ' weights. Give one weight for each.'
        when len(list_filter(request.amounts, lambda amount: not coalesce(
            abs(amount) < 1e100 {{ 'and amount > 0' if not may_subtract }}, false
        ))) > 0
            then 'Each weight must be a {{ 'finite' if may_subtract else 'positive' }} '
                || 'number, and not null.'
        when not choice.is_computed then choice.reason
        when exists (from shared_labels) then (select min(complaint) from shared_labels)
        when exists (from unusable)
            then (select string_agg(complaint, ' ' order by complaint) from complaints)
    {% endcall %}
{% endmacro %}


{% macro adhoc_user_members() %}
    {{ adhoc_request('cast(user_name as varchar) as name') }},

    wanted as materialized (
        select {{ user_id('statuses.platform', 'request.name', in_duckdb=true) }}
            as user_id
        from request, statuses
        where request.name is not null and statuses.platform != 'github'

        {# A renamed account keeps the key of its first login, so the name is searched. #}
        {% if run_query(
            "select platform from main.platforms where platform = 'github'"
        ) | length %}
            union
            select pairs.user_id
            from main.pairs
            inner join (
                select statuses.platform, lower(request.name) as name from request, statuses
                where statuses.platform = 'github'
            ) as sought
                on pairs.platform = sought.platform and lower(pairs.user_name) = sought.name
        {% endif %}
    ),

    found as materialized (
        select
            pairs.platform,
            pairs.user_name,
            pairs.community,
            pairs.actions as weight
        from main.pairs
        inner join wanted on pairs.user_id = wanted.user_id
    ),

    {{ adhoc_choice('least(count(found.platform), 1)') }},

    near as (
        select max_by(
            known.user_name, {{ adhoc_likeness('known.user_name', 'unknown.name') }}, 3
        ) as names
        from main.user_scores as known
        inner join (
            select statuses.platform, request.name
            from statuses, request, choice
            where choice.matches = 0
        ) as unknown on known.platform = unknown.platform
    ),

    {% call adhoc_members() %}
        when request.name is null then 'The user''s name is null. Name a user.'
        when not choice.is_computed then choice.reason
        when choice.matches = 0
            then '''' || request.name || ''' is not a user with a counted action. '
                || 'Near names: '
                || (select array_to_string(near.names, ', ') from near) || '.'
    {% endcall %}
{% endmacro %}


{# The arguments, and the platforms that they allow. #}
{% macro adhoc_request(columns) %}
    request as materialized (
        select cast(platform as varchar) as named_platform, {{ columns }}
    ),

    statuses as materialized (
        select
            status.platform,
            status.is_computed,
            status.platform || ': ' || status.reason as reason
        from main.analysis_status as status, request
        where
            status.analysis = 'scores'
            and status.platform = coalesce(request.named_platform, status.platform)
    )
{% endmacro %}


{# The platform on which most was found, and all that did as well. #}
{% macro adhoc_choice(matches) %}
    choice as materialized (
        select
            statuses.*,
            {{ matches }} as matches,
            list(statuses.platform) over (partition by {{ matches }}) as rivals
        from statuses
        left join found on statuses.platform = found.platform
        group by statuses.platform, statuses.is_computed, statuses.reason
        order by matches desc, statuses.is_computed desc, statuses.platform asc
        limit 1
    )
{% endmacro %}


{# Raises the first problem that the caller's `when` clauses find. #}
{% macro adhoc_members() %}
    verdict as (
        select
            choice.platform,
            case
                when choice.platform is null then coalesce(
                    'There is no platform ''' || request.named_platform
                    || '''. Known: ' || (
                        select string_agg(known.platform, ', ' order by known.platform)
                        from main.analysis_status as known
                        where known.analysis = 'scores'
                    ) || '.',
                    {{ default__literal(unfinished_reason()) }}
                )
                {{ caller() }}
                when len(choice.rivals) > 1
                    then 'Several platforms fit: '
                        || array_to_string(list_sort(choice.rivals), ', ')
                        || '. Choose one, as in platform := ''' || choice.platform
                        || '''.'
            end as problem
        from request
        left join choice on true
    ),

    checked as materialized (
        select verdict.platform
        from verdict
        where case when problem is null then true else error(problem) end
    ),

    members as materialized (
        select found.platform, found.community, sum(found.weight) as weight
        from found
        inner join checked on found.platform = checked.platform
        group by found.platform, found.community
    )
{% endmacro %}


{% macro adhoc_likeness(known, given) -%}
    jaro_winkler_similarity(lower({{ known }}), lower({{ given }}))
    + contains(lower({{ known }}), lower({{ given }}))::int / 4
{%- endmacro %}

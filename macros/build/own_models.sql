{# Platforms whose actions come from a model of the user's: the var `model`. #}

{# The name of that model, by platform. #}
{% macro own_models() %}
    {% set models = {} %}
    {% for platform, own in (var('platforms', none) or {}).items()
        if own is mapping and own.get('model') %}
        {% do models.update({platform | string: own['model']}) %}
    {% endfor %}
    {% do return(models) %}
{% endmacro %}


{#
  A select of a model's rows as landed records. Its columns are matched as a log's
  are. A value that cannot be read becomes a count of null, for `accept_model_rows`.
#}
{% macro model_records(platform, relation) %}
    {% if not execute %}
        {% do return(no_records()) %}
    {% endif %}
    {% set types = {} %}
    {% for column in adapter.get_columns_in_relation(relation) %}
        {% do types.update({column.name: column.dtype}) %}
    {% endfor %}
    {% set found = call_python('match_columns', {'platform': platform, 'types': types}) %}
    {% set own = {} %}
    {% for name, column in found.items() %}
        {% do own.update({name: quoted(column.name)}) %}
    {% endfor %}
    {% set time = 'cast(null as bigint)' if 'time' not in found
        else own.time if found.time.kind == 'integer' else epoch_seconds(own.time) %}
    {% set count = own.get('count', '1') %}
    {% set are_ids_text = 'text' in [
        found.get('id', {}).get('kind'), found.get('parent_id', {}).get('kind')
    ] %}
    select
        {{ literal(platform) }} as platform,
        'model' as source,
        {{ literal(own_models()[platform]) }} as dump,
        cast(0 as bigint) as line,
        cast(date_trunc('month', {{ utc_timestamp(
            'case when ' ~ time ~ ' between -2208988800 and 4102444799 then '
            ~ time ~ ' end'
        ) }}) as date) as month,
        cast({{ time }} as bigint) as time,
        coalesce(trim(cast({{ own.user }} as string)), '') as user_name,
        trim(cast({{ own.community }} as string)) as community,
        'action' as kind,
        nullif(trim(cast({{ own.get('context', 'null') }} as string)), '') as context,
        case
            when {{ count }} = floor({{ count }}) and {{ count }} between 0 and 1e12
                then cast({{ count }} as bigint)
        end as actions,
        cast(
            {{ 'greatest(coalesce(' ~ own.weight ~ ', 0), 0)' if own.weight else 'null' }}
            as double
        ) as weight,
        {% for name in ['id', 'parent_id'] %}
            {% if name in own and are_ids_text %}
                case when {{ own[name] }} is not null
                    then {{ hash_key([own[name]]) }}
                end as {{ name }},
            {% else %}
                cast({{ own.get(name, 'null') }} as bigint) as {{ name }},
            {% endif %}
        {% endfor %}
        nullif(cast({{ own.get('score', 'null') }} as double), cast('nan' as double))
            as score,
        {% for name in ['scored_at', 'retrieved', 'actor_id', 'repo_id'] %}
            cast(null as bigint) as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ relation }}
{% endmacro %}


{#
  The hook after those rows are stored. They are the last input to be known good, so
  only now do the results of the previous build give way.
#}
{% macro accept_model_rows() %}
    {% if not execute or not own_models() %}
        {% do return('') %}
    {% endif %}
    {% for problem in run_query(
        "select dump, problem, count(*) as records from (
            select dump, case
                when coalesce(community, '') = '' then 'have no community'
                when actions is null then 'have a count that is not a whole number from 0'
                when month is null and epoch is not null
                    then 'have a time outside 1900 to 2099 (a number is read as seconds)'
                when weight > 1e100 then 'have a weight that is not finite'
            end as problem
            from " ~ this ~ "
            union all
            select dump, 'have the id of another row' from " ~ this ~ "
            where id is not null group by platform, dump, id having count(*) > 1
        ) as problems
        where problem is not null group by dump, problem order by dump, problem"
    ) %}
        {% do exceptions.raise_database_error(
            problem.records ~ ' row(s) of the model ' ~ problem.dump ~ ' '
            ~ problem.problem ~ '. Correct them in its SQL, or leave them out.'
        ) %}
    {% endfor %}
    {% do withdraw_results() %}
    {% do return('') %}
{% endmacro %}

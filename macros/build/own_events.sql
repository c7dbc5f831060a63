{# Events that come from a model of the user's: the var `events_model`. #}

{% macro events_model() %}
    {% do return(var('events_model', none)) %}
{% endmacro %}


{# stg_events, and the models that are built from it. #}
{% macro event_models() %}
    {% set found = [] %}
    {% for node in package_models() if node.fqn[1:3] == ['analyses', 'events'] %}
        {% do found.append(node) %}
    {% endfor %}
    {% do return(found) %}
{% endmacro %}


{# The names of the models that this run outdates, as it builds or reads the events. #}
{% macro outdated_by_events() %}
    {% set node = package_model('stg_events') %}
    {% set is_read = events_model()
        and ([node.unique_id] + node.depends_on.nodes) | select('in', selected_resources)
        | list %}
    {% do return(event_models() | map(attribute='name') | list if is_read else []) %}
{% endmacro %}


{# A select of a model's rows in the shape of the source `workspace.events`. #}
{% macro model_events(relation) %}
    {% set types = {} %}
    {% for column in adapter.get_columns_in_relation(relation) if execute %}
        {% do types.update({column.name: column.dtype}) %}
    {% endfor %}
    {% set found = call_python('match_event_columns', {'types': types}) if types else {} %}
    {% if not found %}
        {% do return('select * from ' ~ source('workspace', 'events') ~ ' where false') %}
    {% endif %}
    select
        {% for name in ['platform', 'study', 'user'] %}
            trim(cast({{ quoted(found[name].name) if name in found
                else literal(found.only_platform) }} as string)),
        {% endfor %}
        cast({{ quoted(found.time.name) if found.time.kind == 'integer'
            else epoch_seconds(quoted(found.time.name)) }} as bigint)
    from {{ relation }}
{% endmacro %}


{# The hook after those rows are stored. If they are good, the old results give way. #}
{% macro accept_events() %}
    {% if not execute or not events_model() %}
        {% do return('') %}
    {% endif %}
    {% for problem in run_query(
        "select problem, count(*) as records from (
            select case
                when coalesce(study, '') = '' then 'have no study'
                when coalesce(user_name, '') = '' then 'have no user'
                when epoch is null then 'have no time'
                when epoch not between -2208988800 and 4102444799
                    then 'have a time outside 1900 to 2099 (a number is read as seconds)'
                when settings.platform is null then 'name a platform that has no data'
                when row_number() over (
                    partition by events.platform, study,
                        " ~ name_key('events.platform', 'user_name') ~ "
                    order by epoch
                ) > 1 then 'repeat a user within a study, there or in extras/events.csv'
            end as problem
            from " ~ this ~ " as events
            left join gs_internal.workspace_settings as settings
                on events.platform = settings.platform
        ) as problems
        where problem is not null group by problem order by problem"
    ) %}
        {% do exceptions.raise_database_error(
            problem.records ~ ' row(s) of the model ' ~ events_model() ~ ' '
            ~ problem.problem ~ '. Correct them in its SQL, or leave them out.'
        ) %}
    {% endfor %}
    {% do empty_public(event_models() | selectattr('schema', 'eq', 'main') | list) %}
    {% do return('') %}
{% endmacro %}

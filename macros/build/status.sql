{# The three states of analysis_status, which its column `build` tells apart. #}

{% macro unfinished_reason() %}
    {% do return('The last build did not finish. Run it again.') %}
{% endmacro %}


{% macro mark_unfinished() %}
    {% set rows = [] %}
    {% for row in status_rows() %}
        {% do rows.append(
            dict(row, is_computed='False', may_leak='False', reason=unfinished_reason())
        ) %}
    {% endfor %}
    {% do write_status(rows, 'unfinished') %}
{% endmacro %}


{% macro mark_previous() %}
    {% set rows = [] %}
    {% for row in status_rows() if row.build == 'current' %}
        {% do rows.append(dict(row, reason=(
            'These results are from before the last build, which stopped. '
            ~ row.get('reason', '')
        ) | trim)) %}
    {% endfor %}
    {% do write_status(rows, 'previous') %}
    {% do publish([package_model('analysis_status')]) if rows %}
{% endmacro %}


{# An analysis is computed if its needs are met and its table has rows. #}
{% macro mark_current() %}
    {% set select %}
        with filled as (
            {% for row in run_query('select * from gs_internal.analyses') %}
                select distinct platform, {{ literal(row.analysis) }} as analysis
                from main.{{ row.mart }}
                where {{ row.mart_filter or 'true' }}
                {{ 'union all' if not loop.last }}
            {% endfor %}
        ),

        judged as (
            select
                statuses.*,
                coalesce(
                    statuses.problem,
                    case when filled.platform is null then statuses.if_empty end
                ) as cause
            from gs_internal.int_statuses as statuses
            left join filled
                on statuses.platform = filled.platform
                and statuses.analysis = filled.analysis
        )

        select
            platform,
            analysis,
            cause is null as is_computed,
            coalesce(cause, note) as reason,
            cause is null and may_leak as may_leak,
            'current' as build
        from judged
    {% endset %}
    {% do replace_table(built_relation(package_model('analysis_status')), [select]) %}
{% endmacro %}


{% macro status_rows() %}
    {% set relation = built_relation(package_model('analysis_status')) %}
    {% do return(fetch_rows('select * from ' ~ relation) if relation else []) %}
{% endmacro %}


{% macro write_status(rows, build) %}
    {% set select %}
        select *, '{{ build }}' as build
        from (
            values
            {% for row in rows %}
                (
                    {{ literal(row.platform) }}, {{ literal(row.analysis) }},
                    {{ row.is_computed }}, {{ literal(row.reason) }}, {{ row.may_leak }}
                ){{ ',' if not loop.last }}
            {% endfor %}
        ) as statuses (platform, analysis, is_computed, reason, may_leak)
    {% endset %}
    {% if rows %}
        {% do replace_table(built_relation(package_model('analysis_status')), [select]) %}
    {% endif %}
{% endmacro %}

{#
  A table kept month by month. The model names a plan through `month_batches`: a
  row per platform and month_id, with its `records` and a `stamp` of all its inputs.
  Only months whose stamp has changed are computed, a batch at a time; months
  that have left the plan are deleted.

  A month's stamp is removed before its rows are touched and stored after they are
  written, so a build that dies in between redoes that month alone.
#}
{% materialization monthly_table, default %}
    {% call around_batches() %}
        {# Months last only as long as the code that made them. #}
        {% set code = local_md5(
            call_python('facts').macro_stamp ~ lineage_checksums(model, {}) | sort | join
        ) %}
        {% set stored = read_stamps(model.name) %}
        {% if should_full_refresh() or load_cached_relation(this) is none
            or stored.get('code') != code %}
            {% do write_stamps(model.name, dict.fromkeys(stored)) %}
            {% do create_monthly_table(this, compiled_code) %}
            {% do write_stamps(model.name, {'code': code}) %}
            {% set stored = {} %}
        {% endif %}

        {% set planned = {'code': code} %}
        {% set stale = [] %}
        {% for row in run_query(
            'select platform, month_id, records, stamp from '
            ~ marked('months', compiled_code) ~ ' order by platform, month_id'
        ) %}
            {% set key = row.month_id ~ ' ' ~ row.platform %}
            {% do planned.update({key: row.stamp}) %}
            {% if stored.get(key) != row.stamp %}
                {% do stale.append(dict(row.items(), key=key)) %}
            {% endif %}
        {% endfor %}

        {% set outdated = {} %}
        {% for key, value in stored.items() if planned.get(key) != value %}
            {% do outdated.update({key: none}) %}
        {% endfor %}
        {% do write_stamps(model.name, outdated) %}
        {% do keep_only_stamped_months(this, model.name) %}

        {% for batch in group_months(stale, batch_rows('month')) %}
            {% do insert_months(this, month_batch_sql(batch), batch) %}
            {% do write_stamps(model.name, batch.stamps) %}
        {% endfor %}
        {{ stale | length }} months
    {% endcall %}
    {% do return({'relations': [this.incorporate(type='table')]}) %}
{% endmaterialization %}


{# Runs of one platform's months, of about `rows` records each. #}
{% macro group_months(months, rows) %}
    {% set batches = [] %}
    {% for month in months %}
        {% if not batches or batches[-1].platform != month.platform
            or batches[-1].records + month.records > rows %}
            {% do batches.append({
                'platform': month.platform, 'records': 0, 'month_ids': [], 'stamps': {}
            }) %}
        {% endif %}
        {% do batches[-1].update({'records': batches[-1].records + month.records}) %}
        {% do batches[-1].month_ids.append(month.month_id) %}
        {% do batches[-1].stamps.update({month.key: month.stamp}) %}
    {% endfor %}
    {% do return(batches) %}
{% endmacro %}


{# The model's SQL for one batch. #}
{% macro month_batch_sql(batch) %}
    {% set platform = 'platform = ' ~ literal(batch.platform) %}
    {% set ids = batch.month_ids %}
    {% set dated = ['', platform ~ ' and ('] %}
    {# A test for each run of months, rather than for each month. #}
    {% for id in ids if id - 1 not in ids %}
        {% set last = (range(id, id + 9999) | reject('in', ids) | first) - 1 %}
        {% do dated.append((
            'month is null' if id == 0 else
            "month between date '%04d-%02d-01' and date '%04d-%02d-01'"
            % (id // 12, id % 12 + 1, last // 12, last % 12 + 1)
        ) ~ (')' if loop.last else ' or ')) %}
    {% endfor %}
    {% do return(fill_batch(
        fill_batch(compiled_code, 'dated', dated),
        'batch',
        ['', platform ~ ' and ', 'month_id in (' ~ ids | join(', ') ~ ')'],
    )) %}
{% endmacro %}


{# The checksums of a model's file and of all its ancestors' files in this package. #}
{% macro lineage_checksums(node, seen) %}
    {% do seen.update({node.unique_id: node.checksum.checksum}) %}
    {% for id in node.depends_on.nodes
        if id not in seen and id.startswith('model.gs_warehouse.') %}
        {% do lineage_checksums(graph.nodes[id], seen) %}
    {% endfor %}
    {% do return(seen.values()) %}
{% endmacro %}

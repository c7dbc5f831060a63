{#
  A table kept month by month. The model names a plan through `month_batches`: a
  row per platform and month_id, with its `records` and a `stamp` of its inputs.
  Only months whose stamp has changed are computed, a batch at a time; months
  that have left the plan are deleted.
#}
{% materialization monthly_table, default %}
    {% set stamp = model_stamp() %}
    {% set stale = [] %}
    {% if not stamp.is_current %}
        {% do write_stamps({model.name: none}) %}
        {% do write(compiled_code) %}

        {# Months last only as long as the code that made them. #}
        {% set code = local_md5(
            call_python('facts').code_stamp
            ~ lineage_checksums(model, {}) | sort | join
        ) %}
        {% set stored = read_month_stamps(model.name) %}
        {% if flags.FULL_REFRESH or load_cached_relation(this) is none
            or stored.get('code') != code %}
            {% do write_month_stamps(model.name, dict.fromkeys(stored)) %}
            {% do stage_records(compiled_code, none) %}
            {% do create_monthly_table(
                this, fill_batch(compiled_code, ['month_id < 0'])
            ) %}
            {% do write_month_stamps(model.name, {'code': code}) %}
            {% set stored = {} %}
        {% endif %}

        {% set planned = {'code': code} %}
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
        {% do write_month_stamps(model.name, outdated) %}
        {% do keep_only_stamped_months(this, model.name) %}

        {% for batch in group_months(stale, batch_rows('month')) %}
            {% do stage_records(compiled_code, batch) %}
            {% call statement() %}
                {{ insert_months(this, fill_batch(compiled_code, [
                    'platform = ' ~ literal(batch.platform),
                    'month_id in (' ~ batch.month_ids | join(', ') ~ ')',
                ])) }}
            {% endcall %}
            {% do write_month_stamps(model.name, batch.stamps) %}
        {% endfor %}
    {% endif %}
    {% do return(conclude(stamp, 'table', stale | length ~ ' months')) %}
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


{# The checksums of a model's file and of all its ancestors' files. #}
{% macro lineage_checksums(node, seen) %}
    {% do seen.update({node.unique_id: node.checksum.checksum}) %}
    {% for id in node.depends_on.nodes if id not in seen and id in graph.nodes %}
        {% do lineage_checksums(graph.nodes[id], seen) %}
    {% endfor %}
    {% do return(seen.values()) %}
{% endmacro %}


{# Points `landed_records` at the Parquet files and rows of one batch. #}
{% macro stage_records(sql, batch) %}
    {% set parts = marked('parts', sql) %}
    {% if not parts %}
        {% do return('') %}
    {% endif %}
    {% set paths = [] %}
    {% set months = [] %}
    {% if batch %}
        {% for row in run_query(
            'select distinct path from ' ~ parts
            ~ ' where platform = ' ~ literal(batch.platform)
            ~ ' and ' ~ month_id('month') ~ ' in (' ~ batch.month_ids | join(', ') ~ ')'
        ) %}
            {% do paths.append(row[0]) %}
        {% endfor %}
        {% do stage_parquet('landed_batch_files', paths) %}
        {# A test for each run of months, rather than for each month. #}
        {% for id in batch.month_ids if id - 1 not in batch.month_ids %}
            {% set after = range(id, id + 9999) | reject('in', batch.month_ids) | first %}
            {% do months.append(
                'month is null' if id == 0 else
                "(month >= date '%04d-%02d-01' and month < date '%04d-%02d-01')"
                % (id // 12, id % 12 + 1, after // 12, after % 12 + 1)
            ) %}
        {% endfor %}
    {% endif %}
    {% call statement() %}
        create or replace temporary view landed_records as
        {% if paths %}
            select * from landed_batch_files where {{ months | join(' or ') }}
        {% else %}
            select
            {% for type, names in {
                'string': 'platform dump source kind user_name community',
                'bigint': 'line repo_id time actions id parent_id retrieved',
                'double': 'score',
                'date': 'month',
            }.items() %}{% for name in names.split() %}
                cast(null as {{ type }}) as {{ name }},
            {% endfor %}{% endfor %}
                0 as nothing
            where false
        {% endif %}
    {% endcall %}
{% endmacro %}

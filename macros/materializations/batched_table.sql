{#
  A table built a share of the users at a time, to bound memory. The model names
  what it reads most of through `user_batches`.
#}
{% materialization batched_table, default %}
    {% call around_batches() %}
        {% set rows = run_query(
            'select count(*) from ' ~ marked('users', compiled_code)
        )[0][0] %}
        {% set count = 1 + rows // batch_rows('user') %}
        {% set selects = [] %}
        {% for batch in range(count) %}
            {% do selects.append(compiled_code if count == 1 else fill_batch(
                compiled_code, 'batch', ['', 'user_id % ' ~ count ~ ' = ' ~ batch]
            )) %}
        {% endfor %}
        {% do replace_table(this, selects) %}
        {{ count }} batches
    {% endcall %}
    {% do return({'relations': [this.incorporate(type='table')]}) %}
{% endmaterialization %}

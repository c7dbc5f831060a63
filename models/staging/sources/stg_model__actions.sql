-- The rows of each model that the var `model` names, in the shape of landed records.
-- They are stored, so that every later step counts the same rows.
{{ config(post_hook='{{ accept_model_rows() }}') }}

with

records as (
    {{ no_records() }}
    {% for platform, name in own_models().items() %}
        union all
        {{ model_records(platform, ref(name)) }}
    {% endfor %}
)

select
    {{ action_columns() }},
    actor_id,
    repo_id
from records
-- In this order, a batch of months reads only its own blocks.
order by platform, month

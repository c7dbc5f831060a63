-- Who is in each study and when it happened to them: extras/events.csv, and the rows
-- of the model that the var `events_model` names.
{{ config(post_hook='{{ accept_events() }}') }}

select
    platform,
    study,
    user_name,
    epoch
from {{ source('workspace', 'events') }}
{% if events_model() %}
    union all
    {{ model_events(ref(events_model())) }}
{% endif %}

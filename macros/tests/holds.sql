{# Fails for each row where `condition` is false or null. #}
{% test holds(model, condition, column_name=none) %}
    select * from {{ model }} where not coalesce({{ condition }}, false)
{% endtest %}

{#
  Fails for each key that more than one row has; null counts as a value. It compares
  hashes first, so that a table of hundreds of millions of names needs little memory.
#}
{% test unique_key(model, key) %}
    select {{ key | join(', ') }}
    from {{ model }}
    where {{ row_hash(key) }} in (
        select {{ row_hash(key) }} as key_hash
        from {{ model }}
        group by key_hash
        having count(*) > 1
    )
    group by {{ key | join(', ') }}
    having count(*) > 1
{% endtest %}

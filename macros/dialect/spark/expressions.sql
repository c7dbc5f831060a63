{# Spark's versions of the macros in ../expressions.sql and ../vector_sums.sql. #}

{# Spark reads backslashes and expands ${...}, even inside a string. #}
{% macro spark__literal(text) %}
    {% do return(
        "'" ~ text.replace('\\', '\\\\').replace("'", "\\'").replace('$', '\\u0024') ~ "'"
    ) %}
{% endmacro %}

{# The digest's first eight bytes, least significant first. #}
{% macro spark__hash_key(text) -%}
    shiftrightunsigned(cast(conv(
        hex(reverse(unhex(left(md5({{ text }}), 16)))), 16, -10
    ) as bigint), 1)
{%- endmacro %}

{% macro spark__row_hash(columns) -%}
    xxhash64({{ columns }})
{%- endmacro %}

{% macro spark__each_integer(first, last) -%}
    explode(sequence({{ first }}, {{ last }}))
{%- endmacro %}

{% macro spark__day_id(date) -%}
    unix_date({{ date }})
{%- endmacro %}

{% macro spark__epoch_seconds(time) -%}
    unix_seconds(cast({{ time }} as timestamp))
{%- endmacro %}

{% macro spark__release_vectors(vectors) %}{% endmacro %}

{% macro spark__utc_timestamp(seconds) -%}
    timestamp_seconds({{ seconds }})
{%- endmacro %}

{% macro spark__text_list(text) -%}
    array_join(array_sort(collect_list({{ text }})), ', ')
{%- endmacro %}

{% macro spark__quantile(value, share) -%}
    percentile_disc({{ share }}) within group (order by {{ value }})
{%- endmacro %}

{% macro spark__fail(message) -%}
    raise_error({{ message }})
{%- endmacro %}

{% macro spark__dot(a, b) -%}
    aggregate(zip_with({{ a }}, {{ b }}, (x, y) -> 1e0 * x * y), 0e0, (s, x) -> s + x)
{%- endmacro %}

{% macro spark__map_of(key, value) -%}
    map_from_entries(sort_array(collect_list(struct({{ key }}, {{ value }}))))
{%- endmacro %}


{# Sums run on the executors in doubles; `vector_sum` would keep only floats. #}
{% macro spark__vector_sums(function, members, vectors, by) -%}
    {%- set extra = ', square_weight' if function == 'moments' else '' -%}
    {%- set squares = '0e0, (square, x) -> square + x * x' -%}
    select
        {{ by }},
        {% if function == 'norm' -%}
            sqrt(aggregate(total, {{ squares }})) as norm
        {%- elif function == 'moments' -%}
            sqrt(aggregate(total, {{ squares }})) as norm,
            aggregate(total, {{ squares }}, square -> aggregate(
                terms,
                0e0,
                (spread, term) -> spread + term.square_weight * pow(
                    aggregate(
                        zip_with(total, term.vector, (t, v) -> t * v), 0e0, (a, b) -> a + b
                    ) - square / mass,
                    2
                )
            ) / greatest(square, 1e-300)) as spread
        {%- elif function == 'direction' -%}
            aggregate(total, {{ squares }}, square -> transform(
                total, x -> cast(x / greatest(sqrt(square), 1e-300) as float)
            )) as direction
        {%- else -%}
            term.vector_id,
            sqrt(aggregate(
                zip_with(total, term.vector, (t, v) -> t - term.weight * v),
                {{ squares }}
            )) as norm
        {%- endif %}
    from (
        select
            *,
            aggregate(
                terms,
                array_repeat(0e0, size(terms[0].vector)),
                (total, term) -> zip_with(
                    total, term.vector, (t, v) -> t + term.weight * v
                )
            ) as total
        from (
            select
                {{ by }},
                sum(1e0 * weight) as mass,
                collect_list(
                    struct(vector_id, 1e0 * weight as weight, vector{{ extra }})
                ) as terms
            from (
                select /*+ repartition({{ by }}) */ {{ by }}, vector_id, weight{{ extra }}
                from {{ members }}
            )
            inner join (select vector_id, vector from {{ vectors }}) using (vector_id)
            group by {{ by }}
        )
    )
    {{ 'lateral view explode(terms) as term' if function == 'norms_without' }}
{%- endmacro %}

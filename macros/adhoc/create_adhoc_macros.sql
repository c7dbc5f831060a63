{% macro create_adhoc_macros() %}
    {% do return([
        adhoc_gs_score(),
        adhoc_neighbours(),
        adhoc_analogy(),
        adhoc_vector_sum(),
        adhoc_recommend(),
        adhoc_user_profile(),
        adhoc_recommend_for_user(),
        adhoc_score_slices(),
    ] | join(';\n')) %}
{% endmacro %}

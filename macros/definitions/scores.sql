{#
  The scores of a user, over the whole period or any part of their actions. Users'
  models reach these macros too, so they name each other with the package.
#}

{# The weighted mean cosine to the centre of mass, which equals |sum(w v)| / sum(w). #}
{% macro gs_score(norm, weight) -%}
    round({{ norm }} / {{ weight }}, 6)
{%- endmacro %}


{# Needs the workspace's settings in the query, as `settings`. #}
{% macro is_scoreable(communities, actions, weight) -%}
    (
        {{ communities }} >= settings.min_communities
        and {{ actions }} >= settings.min_actions
        and {{ weight }} > 0
    )
{%- endmacro %}


{# Aggregates of a user's rows, one for each community: all that needs no vector. #}
{% macro score_totals(rows, is_in_vocabulary) -%}
    {%- set inside = 'case when ' ~ is_in_vocabulary ~ ' then ' ~ rows -%}
    count(*) as total_communities,
    cast(sum({{ rows }}.actions) as bigint) as total_actions,
    count({{ inside }}.actions end) as communities,
    cast(sum({{ inside }}.actions else 0 end) as bigint) as actions,
    sum({{ inside }}.weight end) as weight,
    sum({{ inside }}.square_weight end) as square_weight,
    sum({{ inside }}.weight * {{ rows }}.weight end)
    / nullif(pow(sum({{ inside }}.weight end), 2), 0) as concentration
{%- endmacro %}


{#
  The four score columns, from `score_totals` and `sum_moments`.

  The squared score is the mean cosine over all twos of a user's actions, each action
  with itself included. Those ones are what make few actions look specialist.
  `corrected_score` leaves them out; `coherence` leaves out all twos in one community.

  `score_error` is the jackknife's standard error of that corrected square, over
  actions, carried to its root. n is the effective number of actions. The jackknife
  cannot see a community that so few happen to miss, so 1 / (4 n) is added for that.
#}
{% macro score_columns(totals, sums) -%}
    {%- set square = 'pow(' ~ sums ~ '.norm / ' ~ totals ~ '.weight, 2)' -%}
    {%- set alone = '(' ~ totals ~ '.square_weight / pow(' ~ totals ~ '.weight, 2))' -%}
    {%- set corrected = gs_warehouse.cosine_without(square, alone) -%}
    {%- set n = 'greatest(1 / ' ~ alone ~ ', 3)' -%}
    {%- set error -%}
        (2 * {{ sums }}.norm / pow({{ totals }}.weight, 2) / (1 - {{ alone }})
        * sqrt({{ sums }}.spread * {{ n }} * ({{ n }} - 1)) / ({{ n }} - 2))
    {%- endset -%}
    {{ gs_warehouse.gs_score(sums ~ '.norm', totals ~ '.weight') }} as gs_score,
    case when {{ corrected }} is not null
        then round(sqrt(least(greatest({{ corrected }}, 0), 1)), 6)
    end as corrected_score,
    case when {{ corrected }} is not null
        then round(sqrt(
            pow({{ error }} / 2, 2) / greatest({{ corrected }}, {{ error }}, 1e-12)
            + pow({{ alone }} / 4, 2)
        ), 6)
    end as score_error,
    {# Adding zero turns -0.0 into 0.0. -#}
    0e0 + round(
        {{ gs_warehouse.cosine_without(square, totals ~ '.concentration') }}, 6
    ) as coherence
{%- endmacro %}


{# A mean cosine without a `share` of its terms that are 1; null if no other is left. #}
{% macro cosine_without(mean, share) -%}
    (case when {{ share }} < 1 - 1e-9
        then ({{ mean }} - {{ share }}) / (1 - {{ share }})
    end)
{%- endmacro %}


{#
  A select that scores any grouping of activity on the published vectors. `members`
  has a row per group and community: `platform`, the columns in `by`, `community_id`,
  `actions`, `weight` and `square_weight`. Each group gets `score_totals` and
  `score_columns`, which are null below the minimums.

  A stored macro names its own `vectors` and `settings`, as it reads only public
  tables, and asks for `plain_sql`, as it runs without Python.
#}
{% macro score_groups(members, by, vectors=none, settings=none, plain_sql=false) -%}
    {%- set keys = ['platform'] + by -%}
    {%- set vectors = vectors or ref('gs_warehouse', 'int_whole_vectors') -%}
    {%- set moments = gs_warehouse.plain_moments if plain_sql
        else gs_warehouse.sum_moments -%}
    with

    totals as (
        select
            counted.*,
            {{ gs_warehouse.is_scoreable(
                'counted.communities', 'counted.actions', 'counted.weight'
            ) }} as is_scoreable
        from (
            select
                {% for key in keys %}members.{{ key }}, {% endfor %}
                {{ gs_warehouse.score_totals('members', 'vectors.vector_id is not null') }}
            from {{ members }} as members
            left join {{ vectors }} as vectors
                on members.community_id = vectors.community_id
            group by members.{{ keys | join(', members.') }}
        ) as counted
        left join {{ settings or source('workspace', 'settings') }} as settings
            on counted.platform = settings.platform
    ),

    inside as (
        select
            {% for key in keys %}members.{{ key }}, {% endfor %}
            members.weight,
            members.square_weight,
            vectors.vector_id
        from {{ members }} as members
        inner join {{ vectors }} as vectors on members.community_id = vectors.community_id
        inner join totals on {{ gs_warehouse.same_keys('members', 'totals', keys) }}
        where totals.is_scoreable
    ),

    sums as ({{ moments('inside', vectors, keys) }})

    select
        totals.*,
        {{ gs_warehouse.score_columns('totals', 'sums') }}
    from totals
    left join sums on {{ gs_warehouse.same_keys('totals', 'sums', keys) }}
{%- endmacro %}


{# A join on which a null key equals a null key, as it does in a group by. #}
{% macro same_keys(one, other, keys) -%}
    {% for key in keys -%}
        {{ one }}.{{ key }} is not distinct from {{ other }}.{{ key }}
        {{ 'and' if not loop.last }}
    {% endfor %}
{%- endmacro %}

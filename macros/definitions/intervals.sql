{# Standard errors in half of a 95% interval. #}
{% macro z() %}1.959964e0{% endmacro %}


{#
  The same for Student's t with any `degrees` of freedom, whole or not; null below 1.
  Neither engine has the quantile, so its logarithm is a polynomial in 1 / degrees,
  fitted to the exact one. The relative error is under 2e-8. `degrees` is repeated
  for each term, so give it a column or a short expression.
#}
{% macro t(degrees) -%}
    (case when {{ degrees }} > 1 - 1e-9 then {{ gs_warehouse.z() }} * exp(
        {%- for coefficient in [
            1.210366804, 0.707469265, 0.154318766, -0.252786291, 0.017759088,
            -0.075972669, 0.300001849, -0.305246597, 0.137552734, -0.02429861,
        ] %}
            {{ '%+.9fe0' | format(coefficient) }} / pow({{ degrees }}, {{ loop.index }})
        {%- endfor %}
    ) end)
{%- endmacro %}


{#
  Welch's degrees of freedom for the difference of two means, from the variance and
  the degrees of each. Where neither varies, any number gives the same interval.
#}
{% macro welch_degrees(variance, degrees, other_variance, other_degrees) -%}
    case when {{ variance }} + {{ other_variance }} < 1e-100 then 1 else
        pow({{ variance }} + {{ other_variance }}, 2) / (
            pow({{ variance }}, 2) / nullif({{ degrees }}, 0)
            + pow({{ other_variance }}, 2) / nullif({{ other_degrees }}, 0)
        )
    end
{%- endmacro %}


{# The lower ('-') or upper ('+') end of Wilson's interval for a rate. #}
{% macro wilson(rate, n, sign) -%}
    least(greatest(
        (
            {{ rate }} * {{ n }} + pow({{ z() }}, 2) / 2 {{ sign }} {{ z() }} * sqrt(
                greatest({{ rate }} * (1 - {{ rate }}), 0) * {{ n }}
                + pow({{ z() }}, 2) / 4
            )
        ) / ({{ n }} + pow({{ z() }}, 2)),
        0
    ), 1)
{%- endmacro %}


{#
  A select of means with 95% intervals that treat users, not trials, as independent.
  `rows` has one row per user in each group of `by`, with `trials` and their `total`.
  The interval is Student's. Where `is_rate` holds it is Wilson's, on the number of
  independent trials that would give the same variance, which shrinks where few users
  measure that variance (Korn and Graubard's adjustment).
#}
{% macro estimates(rows, by, is_rate='true') -%}
    {%- set keys = by | join(', ') -%}
    select
        {{ keys }},
        users,
        n,
        estimate,
        {% for sign, name in [('-', 'ci_low'), ('+', 'ci_high')] -%}
            case
                when {{ is_rate }} then {{ wilson('estimate', 'independent', sign) }}
                else estimate {{ sign }} {{ gs_warehouse.t('users - 1') }} * sqrt(variance)
            end as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from (
        select
            *,
            case
                when variance > 1e-14 then least(
                    abs(estimate * (1 - estimate)) / variance * pow(
                        {{ gs_warehouse.t('n - 1') }} / {{ gs_warehouse.t('users - 1') }},
                        2
                    ),
                    n
                )
                else users
            end as independent
        from (
            select
                {{ keys }},
                count(*) as users,
                cast(sum(trials) as bigint) as n,
                sum(1e0 * total) / sum(trials) as estimate,
                case when count(*) > 1 then greatest(
                    sum(1e0 * total * total)
                    - 2 * sum(1e0 * total * trials) * sum(total) / sum(trials)
                    + sum(1e0 * trials * trials) * pow(sum(total) / sum(trials), 2),
                    0
                ) / pow(sum(trials), 2) * count(*) / (count(*) - 1) end as variance
            from {{ rows }}
            group by {{ keys }}
        ) as moments
    ) as sized
{%- endmacro %}


{# The three ways to split users by score, to cross join; see `score_group`. #}
{% macro splits() -%}
    (values ('all'), ('quartile'), ('decile')) as splits (split)
{%- endmacro %}

{% macro score_group(scores) -%}
    case splits.split
        when 'quartile' then {{ scores }}.gs_quartile
        when 'decile' then {{ scores }}.gs_decile
        else 0
    end
{%- endmacro %}

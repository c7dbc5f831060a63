{{ config(materialized='view') }}

select
    scores.platform,
    users.user_name,
    {{ month_date('scores.month_id') }} as month,
    scores.actions,
    scores.communities,
    scores.gs_score,
    scores.gs_percentile,
    {{ quartile('scores.gs_percentile') }} as gs_quartile,
    scores.corrected_score,
    scores.score_error
from {{ portable(ref('int_monthly_user_scores')) }} as scores
inner join {{ portable(ref('int_users')) }} as users
    on scores.user_id = users.user_id

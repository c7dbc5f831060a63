-- The names that are not people, as each platform matches them.
select
    settings.platform,
    {{ name_key('settings.platform', 'bots.user_name') }} as user_key
from {{ ref('workspace_settings') }} as settings
cross join {{ ref('bots') }} as bots

union distinct

select
    platform,
    {{ name_key('platform', 'user_name') }} as user_key
from {{ ref('workspace_bots') }}

-- Each community's users, actions and stars.
{{ community_sizes(ref('stg_pairs')) }}

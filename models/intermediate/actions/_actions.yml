models:
  - name: int_actions
    description: One row per record in the window, with the rule that leaves it out.

  - name: int_activity
    description: One row per user, community and month, on keys.

  - name: int_bots
    description: One row per platform and name of a bot.

  - name: int_communities
    description: One row per community.
    data_tests:
      - unique_key:
          name: int_communities_key
          arguments: {key: [community_id]}

  - name: int_community_aliases
    description: One row per spelling of a community and repository id.

  - name: int_pairs
    description: One row per user and community, on keys.

  - name: int_record_counts
    description: One row per dump, rule and day, or hour on GitHub.

  - name: int_repeats
    description: One row per record that a later copy supersedes.
    data_tests:
      - unique_key:
          name: int_repeats_key
          arguments: {key: [platform, dump, line]}

  - name: int_skipped_records
    description: One row per dump and rule that left records out.

  - name: int_records
    description: One row per landed record in the batch, from any source.

  - name: int_user_spellings
    description: One row per month and spelling of a user's name.

  - name: int_community_spellings
    description: One row per month, spelling of a community's name and repository id.

  - name: int_users
    description: One row per user, counted or left out.
    data_tests:
      - unique_key:
          name: int_users_key
          arguments: {key: [user_id]}

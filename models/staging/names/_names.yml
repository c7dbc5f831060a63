models:
  - name: int_communities
    description: One row per community.
    data_tests:
      - unique_key:
          name: int_communities_key
          description: No two rows have the same community_id.
          arguments: {key: [community_id]}

  - name: int_community_aliases
    description: One row per spelling of a community and repository id.
    data_tests:
      - unique_key:
          name: int_community_aliases_key
          description: No two rows have the same platform, community and repo_id.
          arguments: {key: [platform, community, repo_id]}

  - name: int_community_spellings
    description: One row per month, spelling of a community's name and repository id.
    data_tests:
      - unique_key:
          name: int_community_spellings_key
          description: >-
            No two rows have the same platform, month_id, community and repo_id.
          arguments: {key: [platform, month_id, community, repo_id]}

  - name: int_github_logins
    description: >-
      One row per login and account id, where a login was changed or used again.
    data_tests:
      - unique_key:
          name: int_github_logins_key
          description: No two rows have the same login and actor_id.
          arguments: {key: [login, actor_id]}

  - name: int_user_spellings
    description: One row per month, spelling of a user's name and account id.
    data_tests:
      - unique_key:
          name: int_user_spellings_key
          description: >-
            No two rows have the same platform, month_id, user_name and actor_id.
          arguments: {key: [platform, month_id, user_name, actor_id]}

  - name: int_users
    description: One row per user, counted or left out.
    data_tests:
      - unique_key:
          name: int_users_key
          description: No two rows have the same user_id.
          arguments: {key: [user_id]}

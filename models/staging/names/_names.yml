models:
  - name: int_communities
    description: One row per community.
    data_tests:
      - unique_key:
          name: int_communities_key
          arguments: {key: [community_id]}

  - name: int_community_aliases
    description: One row per spelling of a community and repository id.
    data_tests:
      - unique_key:
          name: int_community_aliases_key
          arguments: {key: [platform, community, repo_id]}

  - name: int_community_spellings
    description: One row per month, spelling of a community's name and repository id.
    data_tests:
      - unique_key:
          name: int_community_spellings_key
          arguments: {key: [platform, month_id, community, repo_id]}

  - name: int_github_logins
    description: >-
      One row per login and account id, where a login was changed or used again.
    data_tests:
      - unique_key:
          name: int_github_logins_key
          arguments: {key: [login, actor_id]}

  - name: int_user_spellings
    description: One row per month, spelling of a user's name and account id.
    data_tests:
      - unique_key:
          name: int_user_spellings_key
          arguments: {key: [platform, month_id, user_name, actor_id]}

  - name: int_users
    description: One row per user, counted or left out.
    data_tests:
      - unique_key:
          name: int_users_key
          arguments: {key: [user_id]}

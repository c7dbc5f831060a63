models:
  - name: pairs
    description: One row per user and community that they were active in.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: pairs_key
          description: No two rows have the same platform, user_name and community.
          arguments: {key: [platform, user_name, community]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: user_name
        data_type: string
        description: The user, in the most frequent spelling.
      - name: community
        data_type: string
        description: The community, under its latest name and most frequent spelling.
      - name: actions
        data_type: bigint
        description: The user's actions in the community, dated or not.
      - name: user_id
        data_type: bigint
        description: >-
          A hash of the platform and the name, by which the ad hoc macros find a user.

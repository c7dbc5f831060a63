models:
  - name: score_distribution
    description: One row per group of users and bin of score, 0.02 wide, that has users.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: score_distribution_key
          description: >-
            No two rows have the same platform, community_group and score_from.
          arguments: {key: [platform, community_group, score_from]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: community_group
        data_type: string
        description: >-
          Users' number of communities: '3-5', '6-11', '12-31' or '32+'.
      - name: score_from
        data_type: double
        description: The bin's lower edge, included.
      - name: score_to
        data_type: double
        description: Its upper edge, included only for 1.
      - name: users
        data_type: bigint
        description: The group's users in the bin.
      - name: "n"
        data_type: bigint
        description: All the group's users.
      - name: share
        data_type: double
        description: users / n.
      - name: ci_low
        data_type: double
        description: The lower end of the 95% interval.
      - name: ci_high
        data_type: double
        description: The upper end of the 95% interval.

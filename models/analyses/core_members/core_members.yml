models:
  - name: core_members
    description: >-
      One row per community of the vocabulary that has 20 members and a core: its most
      active tenth against the rest, each scored without it.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: core_members_key
          description: No two rows have the same platform and community.
          arguments: {key: [platform, community]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: community
        data_type: string
        description: The community, under its latest name and most frequent spelling.
      - name: core_actions
        data_type: bigint
        description: The actions in it that make a core member.
      - name: core_members
        data_type: bigint
        description: Core members.
      - name: other_members
        data_type: bigint
        description: Other members.
      - name: core_scored_share
        data_type: double
        description: The share of the core that can be scored without it.
      - name: other_scored_share
        data_type: double
        description: The same for the others.
      - name: core_score
        data_type: double
        description: The core's mean score.
      - name: other_score
        data_type: double
        description: The others' mean score.
      - name: difference
        data_type: double
        description: core_score - other_score.
      - name: ci_low
        data_type: double
        description: The lower end of the 95% interval.
      - name: ci_high
        data_type: double
        description: The upper end of the 95% interval.

models:
  - name: communities
    description: One row per community with a counted action.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: communities_key
          description: No two rows have the same platform and community.
          arguments: {key: [platform, community]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: community
        data_type: string
        description: The community, under its latest name and most frequent spelling.
      - name: label
        data_type: string
        description: Its label in extras/labels.csv, or else its name.
      - name: users
        data_type: bigint
        description: Users with an action in it.
      - name: actions
        data_type: bigint
        description: All actions in it.
      - name: is_in_vocabulary
        data_type: boolean
        description: Whether it is in the whole-period vocabulary.

models:
  - name: analogy_accuracy
    description: >-
      One row per family of analogies a:b::c:d. It covers all pairs, including any that
      settings were tuned on.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: analogy_accuracy_key
          description: No two rows have the same platform and family.
          arguments: {key: [platform, family]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: family
        data_type: string
        description: The family, such as university_city.
      - name: analogies
        data_type: bigint
        description: Analogies that its pairs make.
      - name: answered
        data_type: bigint
        description: Those whose four communities have a vector.
      - name: coverage
        data_type: double
        description: answered / analogies.
      - name: top_1
        data_type: double
        description: The share of answered ones where d is nearest to b - a + c.
      - name: top_5
        data_type: double
        description: The share where d is among the five nearest.

models:
  - name: user_scores
    description: >-
      One row per scored user: by default, one with 3 communities and 10 actions inside
      the vocabulary.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: user_scores_key
          description: No two rows have the same platform and user_name.
          arguments: {key: [platform, user_name]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: user_name
        data_type: string
        description: The user, in the most frequent spelling.
      - name: actions
        data_type: bigint
        description: Actions inside the vocabulary.
      - name: communities
        data_type: bigint
        description: Communities inside the vocabulary.
      - name: gs_score
        data_type: double
        description: >-
          The action-weighted mean cosine between the user's communities and their
          centre of mass, to 6 decimals. 1 is a pure specialist. It equals |sum(w v)| /
          sum(w); see the macro [gs_score](#!/macro/macro.gs_warehouse.gs_score).
        data_tests:
          - holds:
              name: user_scores_holds
              arguments:
                condition: gs_score between 0 and 1.000001
      - name: gs_percentile
        data_type: double
        description: >-
          Mid-rank percentile of the score, 0 to 100. Equal scores are equal here.
          With the var `pin_percentiles`, it is among reference_scores.
      - name: gs_quartile
        data_type: int
        description: >-
          Quartile of the score: 1 is the most generalist, 4 the most specialist.
      - name: effective_communities
        data_type: double
        description: >-
          1 / H, where H sums the squared shares of the user's actions: plain
          concentration, with no embedding.
      - name: coherence
        data_type: double
        description: >-
          (gs_score^2 - H) / (1 - H): the mean cosine between the user's different
          communities, which is what the embedding adds.
      - name: peer_percentile
        data_type: double
        description: >-
          Percentile of the score among users in the same twentieth of activity.
      - name: vocabulary_share
        data_type: double
        description: The share of the user's actions that lie inside the vocabulary.
      - name: user_id
        data_type: bigint
        description: >-
          A hash of the platform and the name, by which the ad hoc macros find a user.
      - name: corrected_score
        data_type: double
        description: '{{ doc("corrected_score") }}'
      - name: score_error
        data_type: double
        description: '{{ doc("score_error") }}'

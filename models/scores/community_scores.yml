models:
  - name: community_scores
    description: One row per community with a scored user, inside the vocabulary or not.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: community_scores_key
          description: No two rows have the same platform and community.
          arguments: {key: [platform, community]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: community
        data_type: string
        description: The community, under its latest name and most frequent spelling.
      - name: gs_score
        data_type: double
        description: >-
          The mean score of its scored users, weighted by their actions in it.
        data_tests:
          - holds:
              name: community_scores_holds
              arguments:
                condition: gs_score between 0 and 1.000001 and scored_users <= total_users
      - name: scored_users
        data_type: bigint
        description: Its users who have a score.
      - name: total_users
        data_type: bigint
        description: All its users.
      - name: gs_quartile
        data_type: int
        description: >-
          Quartile among communities with enough scored users (20 by default), else
          null. 1 is the most generalist.
      - name: gs_percentile
        data_type: double
        description: Mid-rank percentile among the same communities, 0 to 100.
      - name: effective_users
        data_type: double
        description: How many equally weighted users would give the same precision.
      - name: standard_error
        data_type: double
        description: >-
          Standard error of the score, from the effective users. Null for one user.
      - name: corrected_score
        data_type: double
        description: >-
          The same mean of its users' corrected scores, for comparing one period with
          another.

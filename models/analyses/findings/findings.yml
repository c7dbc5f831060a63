models:
  - name: findings
    description: >-
      One row per platform, claim and segment. An effect is the top quartile
      (specialists) minus the bottom one (generalists); for
      matches_collaborative_filtering, centre of mass minus collaborative filtering.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: findings_key
          description: >-
            No two rows have the same platform, claim, segment and segment_value.
          arguments: {key: [platform, claim, segment, segment_value]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: claim
        data_type: string
        description: >-
          The outcome compared. One from extras/outcomes.csv is 'own:' and its name.
      - name: segment
        data_type: string
        description: >-
          'all', or a column of extras/segments.csv.
      - name: segment_value
        data_type: string
        description: >-
          'all', or the value that these users have in that column.
      - name: statement
        data_type: string
        description: What the paper found. Null for the workspace's outcomes.
      - name: verdict
        data_type: string
        description: >-
          By the adjusted interval: 'supports', 'contradicts' or 'cannot tell'; for the
          workspace's outcomes, 'higher for specialists' or 'higher for generalists'.
      - name: reason
        data_type: string
        description: Why it cannot tell.
      - name: is_rate
        data_type: boolean
        description: >-
          Whether the outcome is a share of trials, rather than a measurement.
      - name: users
        data_type: bigint
        description: Users in the two quartiles; communities for community_stability.
      - name: "n"
        data_type: bigint
        description: >-
          Their trials: joined communities, replies or users.
      - name: generalist_mean
        data_type: double
        description: The rate or mean in quartile 1.
      - name: specialist_mean
        data_type: double
        description: The rate or mean in quartile 4.
      - name: raw_effect
        data_type: double
        description: The plain difference, as the paper plots it.
      - name: raw_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: raw_high
        data_type: double
        description: The upper end of its 95% interval.
      - name: adjusted_effect
        data_type: double
        description: >-
          The Mantel-Haenszel difference over activity and the outcome's other strata,
          beyond the `baseline` if there is one. Null where under 10 observations can
          be matched.
      - name: adjusted_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: adjusted_high
        data_type: double
        description: The upper end of its 95% interval.
      - name: concentration_effect
        data_type: double
        description: >-
          The same, also over tenths of concentration: the part that the embedding adds.
      - name: concentration_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: concentration_high
        data_type: double
        description: The upper end of its 95% interval.
      - name: replicate_lowest
        data_type: double
        description: >-
          The lowest adjusted effect over all seeds, where there are replicates.
      - name: replicate_highest
        data_type: double
        description: The highest.
      - name: replicates_agree
        data_type: boolean
        description: Whether every seed gives the same verdict.
      - name: may_leak
        data_type: boolean
        description: >-
          Whether the scores may have seen what they are set against: with supplied
          vectors, or own outcomes and no cutoff. There is then no verdict.
      - name: analysis
        data_type: string
        description: >-
          The analysis that tests the claim, as `analysis_status` names it.
      - name: is_tested
        data_type: boolean
        description: >-
          False where the data allows no fair test. 'cannot tell' with true means that
          the test was inconclusive.
      - name: baseline
        data_type: string
        description: What the adjusted effect is measured from, where that is not zero.
      - name: note
        data_type: string
        description: For predictability, the methods that disagree with centre of mass.

exposures:
  - name: report
    label: The report
    type: dashboard
    description: >-
      One offline HTML file, written by `gs-warehouse report`: the findings, the health
      of the data and the embedding, every figure of the paper, and a map of
      communities. It names no users.
    owner:
      name: gs-warehouse
    depends_on:
      - ref('analogy_accuracy')
      - ref('analysis_status')
      - ref('communities')
      - ref('community_correlations')
      - ref('community_map')
      - ref('community_neighbours')
      - ref('community_retention')
      - ref('community_retention_curve')
      - ref('community_scores')
      - ref('context_differences')
      - ref('event_balance')
      - ref('event_effects')
      - ref('event_studies')
      - ref('event_trends')
      - ref('trajectories')
      - ref('community_stability')
      - ref('core_members')
      - ref('data_gaps')
      - ref('dump_files')
      - ref('embedding_health')
      - ref('exceptional_comments')
      - ref('findings')
      - ref('months')
      - ref('outcome_rates')
      - ref('pairs')
      - ref('parent_universe')
      - ref('platform_retention')
      - ref('platforms')
      - ref('prediction')
      - ref('provenance')
      - ref('reply_counts')
      - ref('retention_counts')
      - ref('score_distribution')
      - ref('seed_stability')
      - ref('skipped_records')
      - ref('social_dimension_pairs')
      - ref('social_dimensions')
      - ref('user_filters')
      - ref('user_scores')

data_tests:
  - name: no_action_is_lost_or_repeated
    description: >-
      The actions counted record by record equal those summed through months, pairs and
      communities.

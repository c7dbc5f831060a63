seeds:
  - name: bots
    description: >-
      One row per well-known bot account, left out on every platform. Model-labelled.
    config:
      column_types: {user_name: string}

  - name: analogy_pairs
    description: >-
      One row per pair of subreddits in a family of analogies. Model-labelled.
    config:
      column_types: {platform: string, family: string, a: string, b: string}

  - name: analyses
    description: One row per analysis that `analysis_status` reports on.
    config:
      column_types: {needs: string, listed_with: string, mart_filter: string}
    columns:
      - name: analysis
        description: Its name.
      - name: scores
        description: >-
          The scores that it uses: 'whole', 'prior', or 'either' for prior ones where
          there is a cutoff.
      - name: needs
        description: >-
          What it needs of the data, from the list in int_prerequisites, with spaces
          between. The first that is not met gives the reason.
      - name: listed_with
        description: What the user must have asked for, or else it has no status.
      - name: mart
        description: The public table that has rows once it is computed.
      - name: mart_filter
        description: A condition on those rows, if not all of them count.
      - name: if_empty
        description: The reason to give when its needs are met and there are no rows.

  - name: claims
    description: One row per claim of the paper that `findings` tests.
    columns:
      - name: claim
        description: Its name.
      - name: analysis
        description: The analysis that tests it.
      - name: direction
        description: 1 if the paper found specialists higher, and -1 if generalists.
      - name: statement
        description: The claim in words.
      - name: baseline
        description: What its adjusted effect is measured from, where that is not zero.

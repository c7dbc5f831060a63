models:
  - name: embedding_health
    description: >-
      One row per embedding: its size, and the measurements that decide whether it is
      usable.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: embedding_health_key
          description: No two rows have the same platform and scope.
          arguments: {key: [platform, scope]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: scope
        data_type: string
        description: >-
          'whole', or 'prior' for the embedding that predictive analyses use.
      - name: is_usable
        data_type: boolean
        description: Whether scores are made from it.
      - name: problem
        data_type: string
        description: Why not.
      - name: is_trained
        data_type: boolean
        description: False where the workspace supplied the vectors.
      - name: communities
        data_type: bigint
        description: The size of its vocabulary.
      - name: dimensions
        data_type: int
        description: The length of its vectors.
      - name: users
        data_type: bigint
        description: Users with an action in the vocabulary.
      - name: pairs
        data_type: bigint
        description: Their pairs in the vocabulary.
      - name: scoreable_users
        data_type: bigint
        description: Users with enough communities and actions.
      - name: training_share
        data_type: double
        description: >-
          The share of users that it was trained on: below 1 only where memory was
          short.
      - name: mean_cosine
        data_type: double
        description: Mean cosine between communities. Usable below 0.7.
      - name: heldout_auc
        data_type: double
        description: >-
          How often users lie nearer their own held-out community than another user's.
      - name: chance_auc
        data_type: double
        description: What vectors of shuffled pairs would get.
      - name: auc_error
        data_type: double
        description: The standard error of that chance figure.
      - name: heldout_pairs
        data_type: bigint
        description: The held-out pairs compared.
      - name: is_tested
        data_type: boolean
        description: >-
          False where the data is too small for the held-out test. Supplied vectors are
          then used untested.
      - name: used_cosine
        data_type: double
        description: >-
          Mean cosine between communities, each weighted by its users. Usable below 0.6.
      - name: settling
        data_type: double
        description: >-
          Spearman's correlation between users' scores before and after four more epochs.
          Usable from 0.99. Null for supplied vectors.
      - name: epochs
        data_type: int
        description: The epochs that it was trained for.
      - name: alpha
        data_type: double
        description: The learning rate that its training started at.
      - name: negative
        data_type: int
        description: The negative samples that it was trained with.

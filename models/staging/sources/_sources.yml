models:
  - name: int_repeats
    description: One row per record that a later copy supersedes.
    data_tests:
      - unique_key:
          name: int_repeats_key
          description: No two rows have the same platform, dump and line.
          arguments: {key: [platform, dump, line]}

  - name: stg_github__actions
    description: One row per landed GitHub record.
    config:
      meta:
        no_key_test: It has a row per action, which is too many to test in each build.

  - name: stg_log__actions
    description: One row per landed record of any other platform.
    config:
      meta:
        no_key_test: It has a row per action, which is too many to test in each build.

  - name: stg_model__actions
    description: One row per row of the models that the var `model` names.
    config:
      meta:
        no_key_test: It has a row per action, which is too many to test in each build.

  - name: stg_records
    description: One row per record from any source, with the rule that leaves it out.
    config:
      meta:
        no_key_test: It has a row per action, which is too many to test in each build.

  - name: stg_reddit__actions
    description: One row per landed Reddit record.
    config:
      meta:
        no_key_test: It has a row per action, which is too many to test in each build.

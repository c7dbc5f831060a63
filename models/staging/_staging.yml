models:
  - name: stg_github__actions
    description: One row per landed GitHub record in the batch.

  - name: stg_log__actions
    description: One row per landed record of any other platform in the batch.

  - name: stg_reddit__actions
    description: One row per landed Reddit record in the batch.

models:
  - name: recorded_facts
    description: One row per platform and version, setting or checksum of a file.
    config:
      meta: {no_key_test: 'Its rows are in provenance, whose key is tested.'}

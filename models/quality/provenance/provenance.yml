models:
  - name: provenance
    description: >-
      One row per platform and fact of the build: a version, a setting as it was really
      used, or a checksum. Equal builds have equal rows, on any engine.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: provenance_key
          description: A fact has one value.
          arguments: {key: [platform, name]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: name
        data_type: string
        description: >-
          A var or a value chosen from the data; or a name that begins with 'version.',
          'checksum.' or, for the embedding from before the cutoff, 'prior.'.
      - name: value
        data_type: string
        description: The value as text; a list or a mapping is JSON.

{#
  Vectors barely compress, and decoding them would double the time of a search.
  DuckDB chooses a compression when it writes a changed column at a checkpoint,
  so this cannot run inside a transaction.
#}
{% macro uncompress_vectors() %}
    checkpoint;
    set force_compression = 'uncompressed';
    alter table main.community_vectors alter vector type float[] using vector;
    checkpoint;
    reset force_compression
{% endmacro %}

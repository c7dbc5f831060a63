"""What the dbt Python models do: tables in, array code, an Arrow table out."""

"""Running dbt, and answering what its macros and Python models ask of Python."""

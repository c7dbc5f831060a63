"""Using a built warehouse: queries, exports and the search for training settings."""

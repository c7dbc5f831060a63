"""Community vectors as arrays: files, neighbours and the map."""

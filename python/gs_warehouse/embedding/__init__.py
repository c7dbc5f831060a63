"""Community vectors: training, checking, analogies and the search."""

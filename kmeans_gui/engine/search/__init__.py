"""Looking beyond the first local minimum."""

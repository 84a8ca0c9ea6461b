"""Controls that know nothing of k-means."""

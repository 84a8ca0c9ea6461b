"""The plot of points and centroids, layer by layer."""

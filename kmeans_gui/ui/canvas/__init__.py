"""The plot of points and stars, and the charts beside it."""

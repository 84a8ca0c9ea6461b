"""The algorithms. NumPy only: no Qt and no files."""

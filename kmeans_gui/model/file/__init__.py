"""The .kmeans file: JSON, and only data. docs/file-format.md describes it."""

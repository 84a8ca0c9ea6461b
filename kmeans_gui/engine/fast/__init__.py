"""The speed-ups. Each gives exactly the labels of the plain definition."""

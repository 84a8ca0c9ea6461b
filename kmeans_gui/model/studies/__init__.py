"""Work that compares many runs."""

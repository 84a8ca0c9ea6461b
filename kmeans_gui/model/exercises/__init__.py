"""Small runs to work by hand."""

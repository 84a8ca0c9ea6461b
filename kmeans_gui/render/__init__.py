"""Points to pixels. No Qt."""

"""Where points come from. No Qt."""

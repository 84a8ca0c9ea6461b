"""Points to pixels."""

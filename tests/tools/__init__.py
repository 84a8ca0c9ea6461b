"""Commands that regenerate the files that are made, not written."""

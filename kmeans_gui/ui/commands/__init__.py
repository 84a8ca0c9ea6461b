"""Each action, declared once: its name, words, keys and handler."""

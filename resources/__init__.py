"""Icons, fonts and the style sheet."""

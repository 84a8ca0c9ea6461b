"""The application's model: settings, and the steps and words that follow from them. No Qt."""

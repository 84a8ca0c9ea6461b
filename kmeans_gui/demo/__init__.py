"""Settings, and the steps and words that follow from them. No Qt."""

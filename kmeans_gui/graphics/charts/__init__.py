"""The small charts beside the plot."""

"""The set folder, and the one way to score a run in it."""

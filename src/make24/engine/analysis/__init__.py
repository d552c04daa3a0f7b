"""What can be said about a puzzle by searching it."""

"""The review of each step of a model's reasoning."""

"""The Python behind the Teach tab."""

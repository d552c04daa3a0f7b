"""The final answer in a reply or a cell, and the verdict on it."""

"""A model's text: its final answer, the review of its steps, rewards and estimates."""

"""For researchers: datasets, evaluation, the review of reasoning, and rewards."""

"""Playing against others: a class race, and the duel."""

"""The verdict on written work, from the rules alone."""

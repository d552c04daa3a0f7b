"""Sets of hands that are played on screen, and their results."""

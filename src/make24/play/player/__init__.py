"""One player over time: practice, the path, runs, the daily hand and her record."""

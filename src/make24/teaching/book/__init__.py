"""The class book: a class's lessons over a term, and what they show."""

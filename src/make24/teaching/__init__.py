"""For teachers: reading a class's work, the class book, and what is printed."""

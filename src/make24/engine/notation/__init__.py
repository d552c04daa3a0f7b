"""Reading hands and answers, and writing expressions."""

"""A class: its pupils, their questions, hand-ins and marks."""

"""From files, hand-ins and class lists to the papers of a lesson."""

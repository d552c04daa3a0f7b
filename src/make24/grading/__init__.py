"""What teachers and researchers share: tables, their columns, and the one Judge."""

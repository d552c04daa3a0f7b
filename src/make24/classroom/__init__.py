"""Marking a class's answers to a worksheet."""

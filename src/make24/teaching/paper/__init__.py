"""Printable worksheets with answer keys."""

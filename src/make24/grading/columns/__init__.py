"""Which column of a file is what: headings, known exports, and lists of hands."""

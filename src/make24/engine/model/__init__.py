"""The vocabulary: exact numbers, operators, rules, expressions and puzzles."""

"""The stated limits on input. Anything past one is refused before work starts."""

MAX_CARDS = 100
MAX_DIGITS = 100
MAX_HAND_LENGTH = 50_000
MAX_ANSWER_LENGTH = 50_000
MAX_ANSWER_TOKENS = 5_000
MAX_NESTING = 200
MAX_CARDS_LISTED = 10
MAX_TARGETS = 1_000_000

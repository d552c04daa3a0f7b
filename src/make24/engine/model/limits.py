"""The stated limits on input. Anything past one is refused before work starts."""

MAX_CARDS = 100
MAX_DIGITS = 100
MAX_HAND_LENGTH = 50_000
MAX_ANSWER_LENGTH = 50_000
MAX_ANSWER_TOKENS = 5_000
MAX_NESTING = 200
MAX_CARDS_LISTED = 10
MAX_TARGETS = 1_000_000
MAX_CENSUS_HANDS = 1_000_000_000
MAX_CARDS_RATED = 6
MAX_SHEET_HANDS = 10_000
MAX_VERSIONS = 100
MAX_TITLE_LENGTH = 100
# Under rules whose steps have no end, a search keeps numerators and denominators below this.
SEARCH_BOUND = 10**15

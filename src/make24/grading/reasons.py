"""What people are told a verdict's reason is called."""

from make24.grading.replies.verdicts import BAD_ROW, BLANK, ERROR
from make24.language import _, codes_are_words

MARKED_WRONG = "marked-wrong"  # by the teacher


def reason_names() -> dict[str, str]:
    return {
        "correct": _("Correct"),
        BLANK: _("Blank"),
        BAD_ROW: _("A row that cannot be read"),
        ERROR: _("The request failed"),
        "unknown": _("It cannot be decided"),
        "unreadable": _("It cannot be read"),
        "forbidden-operator": _("A sign that is not allowed"),
        "wrong-numbers": _("Not the numbers of the hand"),
        "division-by-zero": _("Division by zero"),
        "forbidden-step": _("A step that is not allowed"),
        "wrong-value": _("The wrong result"),
        MARKED_WRONG: _("Marked wrong by the teacher"),
        "solvable": _("“No solution”, though there is one"),
    }


def reason_text(reason: str) -> str:
    return reason if codes_are_words() else reason_names()[reason]

"""The last check on a file: where most answers make no sense, we have probably misread it."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from make24.engine.checking.verdict import Verdict
from make24.engine.model.errors import quoted
from make24.grading.replies.responses import reply_text
from make24.grading.replies.verdicts import BAD_ROW, BLANK, ERROR
from make24.grading.tables.cells import as_text
from make24.grading.tables.reading import Record
from make24.language import _, advice, choose_with, sentences

# A pupil or a model that tried the right puzzle seldom gets these.
SUSPECT = ("unreadable", "wrong-numbers", BAD_ROW)
MOST_EXAMPLES = 200
_BARE_NUMBER = re.compile(r"\s*-?\d+(?:[.,]\d+)?%?(?: / [\d.]+)?\s*").fullmatch


class Example(NamedTuple):
    record: Record
    cell: object
    verdict: Verdict
    column: str

    @property
    def is_bare_number(self) -> bool:
        return bool(_BARE_NUMBER(str(self.cell)))

    def __str__(self) -> str:
        if self.verdict.reason == BAD_ROW:
            return self.record.about(self.verdict.message)
        said = _("{answer} gets: {message}")
        text = reply_text(self.cell).strip()[-200:].rpartition("\n")[2] or as_text(self.cell)
        return self.record.about(said.format(answer=quoted(text), message=self.verdict.message))


def doubt_about(reasons: Mapping[str, int], examples: list[Example], worksheet: str = "") -> str:
    """Why the score may be a misreading, or nothing. The examples have SUSPECT reasons."""
    answers = sum(reasons.values()) - reasons.get(BLANK, 0) - reasons.get(ERROR, 0)
    suspect = sum(reasons.get(reason, 0) for reason in SUSPECT)
    if not answers and ERROR in reasons:
        return _("Every request failed, so there is no reply to grade.")
    if not answers:
        return sentences(_("No answer was found to mark."), choose_with("answer-column"))
    if 2 * suspect <= answers:
        return ""
    causes = [(_cause(example, worksheet), example) for example in examples[:MOST_EXAMPLES]]
    [(commonest, _count)] = Counter(cause for cause, _example in causes).most_common(1)
    example = next(example for cause, example in causes if cause == commonest)
    message = _("{count} of {total} answers cannot be read, or use other cards.")
    return with_example(sentences(message.format(count=suspect, total=answers), commonest), example)


def with_example(message: str, example: Example) -> str:
    return sentences(message, _("For example:"), str(example))


def _cause(example: Example, worksheet: str) -> str:
    column, reason = quoted(example.column), example.verdict.reason
    if reason == BAD_ROW:
        return _("The rows are not in the shape or the encoding that was expected.")
    if example.is_bare_number:
        return points_cause(example.column)
    if reason == "wrong-numbers" and worksheet:
        return _("They may be answers to another worksheet than {name}.").format(
            name=quoted(worksheet)
        )
    if reason == "wrong-numbers":
        return sentences(
            _("The cards may not be those that were asked."),
            choose_with("hand-column"),
            advice("rules", _("If the game lets cards be left out, choose it with {control}.")),
        )
    if example.record.roles.wide:
        return _("The columns may hold something other than answers, or be in another encoding.")
    message = _("The column {name} may hold something other than final answers.")
    return sentences(message.format(name=column), choose_with("answer-column"))


def points_cause(column: str) -> str:
    message = _("The column {name} holds bare numbers, which may be points and not calculations.")
    return message.format(name=quoted(column))

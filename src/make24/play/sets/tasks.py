"""Some minutes of Learn as a lesson, and its hand-in. The lesson is a set with no hands:

v=1&learn=10&title=Learn&class=abcdefghij&lesson=klmnopqrst
"""

import re
from typing import NamedTuple
from urllib.parse import urlencode

from make24.engine.dealing.stages import STAGES
from make24.engine.model.errors import InputError
from make24.engine.model.limits import MAX_TITLE_LENGTH
from make24.engine.notation.names import read_name
from make24.language import _
from make24.play.round.links import VERSION, link_fields
from make24.play.sets.attempts import Attempt, altered_error, attempt_of, pack, unpack
from make24.play.sets.puzzle_set import PuzzleSet

MINUTES, MOST_WINS = 10, 9999


class LearnResult(NamedTuple):
    """It has no moves to play again, so all of it is the pupil's word."""

    set: PuzzleSet
    name: str
    stage: int
    wins: int

    @property
    def link(self) -> str:
        return pack([task_link(self.set), self.name, [self.stage, self.wins]])


def task_link(task: PuzzleSet, **extra: str) -> str:
    """The ids come last, so that a cut link can be told."""
    fields = {"v": VERSION, "learn": task.minutes, "title": task.title, **extra}
    return urlencode(fields | {"class": task.class_id, "lesson": task.lesson_id})


def read_task(link: str) -> PuzzleSet:
    fields = link_fields(link)
    minutes, class_id, lesson_id = (fields.get(n, "").lower() for n in ("learn", "class", "lesson"))
    if not re.fullmatch("[1-9][0-9]? [a-z]{10} [a-z]{10}", f"{minutes} {class_id} {lesson_id}"):
        raise InputError(_("This link was cut short. Ask for it again."))
    title = " ".join(fields.get("title", "").split())[:MAX_TITLE_LENGTH] or _("Learn")
    return PuzzleSet((), title, class_id=class_id, lesson_id=lesson_id, minutes=int(minutes))


def is_possible(stage: object, wins: object) -> bool:
    if type(stage) is not int or type(wins) is not int:
        return False
    return 1 <= stage <= len(STAGES) and 0 <= wins <= MOST_WINS


def read_hand_in(link: str) -> Attempt | LearnResult:
    """A result link of either kind."""
    match content := unpack(link):
        case [str(task), str(name), [stage, wins]] if "&learn=" in task:
            if not is_possible(stage, wins):
                raise altered_error()
            return LearnResult(read_task(task), read_name(name), stage, wins)
    return attempt_of(content)


def learnt_text(stage: int, wins: int) -> str:
    return _("Stage {stage}, wins: {wins}").format(stage=stage, wins=wins)


def on_her_word() -> str:
    return _("The stage and the wins in Learn are on the pupil's word.")

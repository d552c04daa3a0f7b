"""A set: a question list that is played on screen. Its link spells it out:

v=1&n=2&hands=1+2+3+4,2+5+10:20&title=Week+3&rules=whole
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import Any
from urllib.parse import urlencode, urlsplit

from make24.engine import search
from make24.engine.analysis.difficulty import LEVELS, check_rateable, read_levels
from make24.engine.dealing.decks import HandSource, read_deck
from make24.engine.dealing.filters import SOLVABLE, Exclusions, HandFilter
from make24.engine.dealing.sheet_sampler import candidates
from make24.engine.dealing.stages import read_stage
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, quoted
from make24.engine.model.limits import MAX_CARDS_RATED, MAX_TITLE_LENGTH
from make24.engine.model.numbers import number_text
from make24.engine.model.presets import PRESETS, preset_of
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.randomness import fresh_seed
from make24.engine.notation.characters import plain_signs
from make24.engine.notation.hands import read_number
from make24.engine.notation.names import MAX_NAME_LENGTH, read_name
from make24.engine.notation.puzzles import TARGET_MARK, read_range, read_yes
from make24.engine.notation.spec import PuzzleSpec, changes_to_preset, puzzle_of
from make24.language import _, current, sentences
from make24.play.round.links import VERSION, link_fields
from make24.play.sets.kinds import HOMEWORK, Kind, read_kind

MOST_HANDS = 200
_LONGEST_LINK, _LONGEST_ID = 30_000, 20
_MOST_TRIED = 50_000
_OWN_TARGET = re.compile(f"{TARGET_MARK}|:")


@dataclass(frozen=True)
class PuzzleSet:
    """All its puzzles have the same rules."""

    puzzles: tuple[Puzzle, ...]
    title: str = ""
    version: str = ""  # of the worksheet that it comes from
    has_hints: bool = True
    sheet: str = ""  # a code that the versions of one worksheet share
    kind: Kind = HOMEWORK
    level: int = 0  # of a run whose time can be a personal best
    in_steps: bool = False  # its worksheet asks for steps, so its slips show them
    tiers: int = 0  # that its worksheet has
    class_id: str = ""
    lesson_id: str = ""
    pupil_id: str = ""  # of a named copy
    pupil_name: str = ""
    minutes: int = 0  # of Learn, in place of any puzzles

    def __post_init__(self) -> None:
        if len(self.puzzles) > MOST_HANDS:
            raise InputError(_("A set may have at most {limit} hands.").format(limit=MOST_HANDS))
        if any(len(puzzle.numbers) > MAX_CARDS_RATED for puzzle in self.puzzles):
            raise InputError(
                _("A hand may have at most {limit} cards.").format(limit=MAX_CARDS_RATED)
            )

    def has_decoys(self, budget: Budget) -> bool:
        """Whether some hand is proved to have no solution."""
        can_be_proved = not self.puzzles[0].rules.is_endless
        return can_be_proved and not all(search.is_solvable(p, budget) for p in self.puzzles)

    @property
    def unnamed(self) -> "PuzzleSet":
        return (
            replace(self, pupil_id="", pupil_name="") if self.pupil_id or self.pupil_name else self
        )

    @property
    def link(self) -> str:
        """`n` comes before the hands and `rules` last, so that a cut link can be told."""
        rules = self.puzzles[0].rules
        usual = preset_of(rules).target
        hands = (
            p.hand if p.target == usual else f"{p.hand}:{number_text(p.target)}"
            for p in self.puzzles
        )
        fields = {
            "v": VERSION, "n": len(self.puzzles), "hands": ",".join(hands), "title": self.title,
            "version": self.version, "sheet": self.sheet, "hints": "" if self.has_hints else "0",
            "timed": self.kind.code, "level": self.level, "steps": self.in_steps,
            "tiers": self.tiers, "class": self.class_id, "lesson": self.lesson_id,
            "pupil": self.pupil_id, "name": self.pupil_name,
        }  # fmt: skip
        fields |= changes_to_preset(rules) | {"rules": rules.name}
        given = {name: 1 if value is True else value for name, value in fields.items() if value}
        return urlencode(given, safe=",:")


@lru_cache(maxsize=64)
def read_set(link: str) -> PuzzleSet:
    fields = link_fields(link, _LONGEST_LINK)
    hands = [
        hand for hand in re.split("[,;\n]", plain_signs(fields.get("hands", ""))) if hand.strip()
    ]
    is_ours = "n" in fields
    if not hands or (
        is_ours and (fields["n"] != str(len(hands)) or fields.get("rules") not in PRESETS)
    ):
        raise InputError(_("This link was cut short. Ask for it again."))
    try:
        level = fields.get("level", "")
        return PuzzleSet(
            tuple(read_hand_and_target(hand, fields) for hand in hands),
            " ".join(fields.get("title", "").split())[:MAX_TITLE_LENGTH],
            fields.get("version", "")[:2].upper(),
            read_yes(fields.get("hints") or "1"),
            fields.get("sheet", "")[:10],
            read_kind(fields.get("timed", "")),
            int(level) if level in map(str, LEVELS) else 0,
            fields.get("steps") == "1",
            int(fields["tiers"]) if re.fullmatch("[0-9]{1,2}", fields.get("tiers", "")) else 0,
            _read_id(fields, "class"),
            _read_id(fields, "lesson"),
            _read_id(fields, "pupil"),
            read_name(fields.get("name", "")[:MAX_NAME_LENGTH]),
        )
    except InputError as error:
        raise InputError(sentences(_("This link is damaged."), str(error))) from None


def _read_id(fields: Mapping[str, str], name: str) -> str:
    return fields.get(name, "").lower()[:_LONGEST_ID]


def read_hand_and_target(text: str, fields: Mapping[str, Any]) -> Puzzle:
    """Such as "2 5 10 → 20". The fields give the rules, and the target of a hand that has none."""
    hand, *own = _OWN_TARGET.split(text, maxsplit=1)
    return puzzle_of({**fields, "numbers": hand} | ({"target": own[0]} if own else {}))


def link_for_class(puzzles: PuzzleSet, inbox: str = "") -> str:
    """With the teacher's language and any inbox, which are no part of the set or its hand-ins."""
    extra = {"lang": current.get()} | ({"inbox": inbox} if inbox else {})
    return puzzles.link.replace("&rules=", f"&{urlencode(extra)}&rules=")


def is_only_here(page: str) -> bool:
    """Whether an address works on this computer alone."""
    return bool(re.match(r"\s*https?://(localhost\b|127\.|0\.0\.0\.0|\[::1?\])", page, re.I))


def address_of(page: str, link: str) -> str:
    """A set's link under the address of a make24 page."""
    try:
        parts = urlsplit(page.strip())
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.netloc or re.search(r"\s", page.strip()):
        message = _("{text} is no web address. Write it in full, such as https://example.org/24/.")
        raise InputError(message.format(text=quoted(page)))
    is_whole = parts.path.endswith(("/", ".html", ".htm"))
    path = parts.path if is_whole else f"{parts.path}/"
    return parts._replace(path=path, fragment=f"set?{link}").geturl()


def deal_set(fields: Mapping[str, Any], count: int, budget: Budget) -> PuzzleSet:
    """Different hands that can be solved. The fields are named like the options of `deal`."""
    given = {name: value for name, value in fields.items() if value not in (None, "")}
    rules = PuzzleSpec.of(given).chosen_rules("classic")
    source = HandSource(
        rules,
        read_deck(*map(given.get, ("values", "large", "deck"))),
        given.get("cards"),
        read_number(given["target"]) if "target" in given else None,
        read_range(str(given["targets"])) if "targets" in given else None,
    )
    if "stage" in given:
        source = HandSource.of_stage(read_stage(given["stage"]))
    check_rateable(source.size)
    wanted = HandFilter(levels=read_levels(str(given["level"]))) if "level" in given else SOLVABLE
    seed, taken = str(given.get("seed") or fresh_seed()), Exclusions()
    tried = islice(candidates(source, wanted, seed, taken, budget), _MOST_TRIED)
    puzzles = tuple(islice(filter(None, tried), count))
    if len(puzzles) < count:
        message = _("That takes {wanted} different hands, and only {count} fit these choices.")
        raise InputError(message.format(wanted=count, count=len(puzzles)))
    return PuzzleSet(puzzles)

"""What the page shows of a round and of the player's progress."""

from datetime import date
from typing import Any

from make24 import search
from make24.analysis.techniques import names
from make24.game import daily, settings
from make24.game.ending import ending_of
from make24.game.round import Round
from make24.game.saved import Progress, SavedRound
from make24.language import _, sentences
from make24.model.expression import Card
from make24.model.numbers import number_text
from make24.model.operators import OPERATORS
from make24.model.presets import preset_of
from make24.notation.hands import reading_note
from make24.notation.instructions import instructions
from make24.notation.writing import INLINE, drawn_equation, unicode_number

View = dict[str, Any]

_RUNGS = 4


def round_view(saved: SavedRound, state: Round, budget: search.Budget) -> View:
    puzzle, playing = state.puzzle, state.outcome == "playing"
    target = unicode_number(puzzle.target)
    hints = state.ladder(budget)[: state.rung] if state.rung and playing else []
    announcement = _("Make {target} from {hand}.").format(target=target, hand=puzzle.hand)
    return {
        "id": saved.id,
        "turn": saved.turn,
        "label": _label(saved, state),
        "announcement": announcement,
        "target": number_text(puzzle.target),
        "dealt": len(puzzle.numbers),
        "look": preset_of(puzzle.rules).look,
        "table": [
            {
                "value": number_text(tree.value) if tree.operands else str(tree),
                "from": None
                if isinstance(tree, Card)
                else INLINE.write(tree)
                if tree.operands
                else [],
                "wins": state.position.would_win(tree),
            }
            for tree in state.table
        ],
        "operators": [
            {"symbol": symbol, "sign": row.button or row.unicode, "operands": row.arity}
            for symbol, row in OPERATORS.items()
            if symbol in puzzle.rules.symbols
        ],
        "instructions": sentences(
            instructions(puzzle.rules, target), reading_note(puzzle.numbers, puzzle.target)
        ),
        "message": state.message,
        "tone": state.tone,
        "outcome": state.outcome,
        "nearest": state.nearest,
        "is_stuck": playing and bool(state.history) and len(state.table) == 1,
        "can_claim": not (puzzle.rules.is_endless or state.earlier_wins or state.scoring.near),
        "can_declare": bool(state.scoring.near),
        "hunting": bool(state.earlier_wins),
        "hints": hints,
        "hint_label": _hint_label(state, len(hints)),
        "stakes": stakes(state),
        "found": [
            drawn_equation(win.solution, INLINE) for win in state.earlier_wins if win.solution
        ],
        "clock": saved.clock if saved.is_open else 0,
        "seconds": saved.seconds,
        "draft": saved.draft,
        "ending": None if playing else _ending(saved, state, budget),
    }


def _label(saved: SavedRound, state: Round) -> str:
    if state.earlier_wins:
        return _("Hunting for another idea")
    if saved.origin[:1].isdigit():
        return _("Daily hand of {date}").format(date=saved.origin)
    return _("Shared hand") if saved.origin == "link" else ""


def _hint_label(state: Round, taken: int) -> str:
    """Empty when there is none left."""
    if taken == _RUNGS:
        return ""
    if taken == _RUNGS - 1:
        return _("Show the answer")
    worth = state.worth(state.puzzle.target)
    cost = min(state.scoring.hint, worth - state.scoring.least)
    return _("Hint (−{points})").format(points=cost) if cost > 0 else _("Hint")


def stakes(state: Round) -> str:
    if state.earlier_wins:
        return _("No points are at stake, and hints are free.")
    if state.practice:
        return _("You have met this hand before, so it is only practice.")
    if state.revealed:
        return _("You have seen the answer, so this hand earns nothing and ends your streak.")
    scoring, target = state.scoring, state.puzzle.target
    near = _("Within {distance}: {points} points.")
    return sentences(
        _("Worth {points} points.").format(points=state.worth(target)),
        *(
            near.format(distance=most, points=state.worth(target + most))
            for most, _full in scoring.near
        ),
        _("A mistake costs {points}.").format(points=scoring.mistake) if scoring.mistake else "",
        _("The last hint is the answer: like a skip, it earns nothing and ends your streak."),
    )


def _ending(saved: SavedRound, state: Round, budget: search.Budget) -> View:
    """The level is told only now, since to have one gives away that a hand is solvable."""
    remarks, ideas, found, rating = ending_of(state, budget)
    unfound = set(range(len(ideas.solutions))) - found
    can_hunt = bool(state.solution and unfound) and not saved.ideas_shown
    remarks += [_("There are other ways. Can you find one?")] * can_hunt
    return {
        "remarks": sentences(*remarks, stakes(state) if state.practice else ""),
        "points": state.points,
        "level": rating and rating.level,
        "can_hunt": can_hunt,
        "ideas": [
            {
                "formula": None
                if can_hunt and place in unfound
                else drawn_equation(solution, INLINE),
                "found": place in found,
            }
            for place, solution in enumerate(ideas.solutions)
        ],
    }


def progress_view(progress: Progress, today: date) -> View:
    current, *others = progress.rounds
    counts = {code: progress.techniques[code] for code in names() if code in progress.techniques}
    # A technique that was met once counts for little.
    weakest = min(
        counts, key=lambda code: (counts[code][1] + 1) / (counts[code][0] + 2), default=""
    )
    done = progress.daily.date == str(today)
    return {
        "score": vars(progress.score),
        "settings": progress.settings,
        "offers": settings.offered(progress.settings),
        "own_is_waiting": any(each.is_open and each.origin == "dealt" for each in others),
        "own_is_open": any(each.is_open and each.origin == "dealt" for each in progress.rounds),
        "daily": {
            "done": done,
            "run": daily.run_on(progress.daily, today),
            "result": progress.daily.result if done and current.origin == str(today) else "",
        },
        "record": [
            {"code": code, "name": names()[code], "met": met, "unaided": unaided}
            for code, (met, unaided) in counts.items()
        ],
        "weakest": weakest,
        "practising": names().get(progress.settings["technique"], ""),
    }

"""What the page shows of a round and of the player's progress."""

from datetime import date

from make24 import search
from make24.analysis.hints import RUNGS
from make24.analysis.techniques import names
from make24.game import daily, settings
from make24.game.attempts import time_text
from make24.game.board import View, board_view
from make24.game.coaching import Coaching
from make24.game.ending import ending_of
from make24.game.round import Round
from make24.game.saved import Progress, SavedRound
from make24.language import _, sentences
from make24.notation.writing import INLINE, drawn_equation


def round_view(saved: SavedRound, state: Round, budget: search.Budget) -> View:
    playing = state.outcome == "playing"
    coaching = state.coaching(budget) if playing else Coaching([], 0, True)
    cannot_claim = state.puzzle.rules.is_endless or state.earlier_wins or state.scoring.near
    return {
        **board_view(state),
        "id": saved.id,
        "turn": saved.turn,
        "label": _label(saved, state),
        "nearest": state.nearest,
        "can_claim": saved.may_be_impossible and not cannot_claim,
        "can_declare": bool(state.scoring.near),
        "hunting": bool(state.earlier_wins),
        "hints": coaching.hints,
        "hint_label": _hint_label(state, coaching),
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
    if saved.is_daily:
        return _("Daily hand of {date}").format(date=saved.origin)
    return _("Shared hand") if saved.origin == "link" else ""


def _hint_label(state: Round, coaching: Coaching) -> str:
    """With the price that it really has. Empty when there is none left."""
    if coaching.is_over or state.is_stuck:
        return ""
    target, is_answer = state.puzzle.target, coaching.rung == RUNGS - 1
    after = state.changed(hints=state.hints + 1, revealed=state.revealed or is_answer)
    label = _("Show the answer") if is_answer else _("Hint")
    cost = state.worth(target) - after.worth(target)
    return _("{label} (−{points})").format(label=label, points=cost) if cost else label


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
    if can_hunt:
        remarks.append(_("There are other ways. Can you find one?"))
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
    own = [each.is_own for each in progress.rounds]
    return record_view(progress, today) | {
        "settings": progress.settings,
        "offers": settings.offers_of(progress.settings),
        "own_is_waiting": any(own[1:]),
        "own_is_open": any(own),
        "is_daily": progress.rounds[0].origin == str(today),
        "practising": names().get(progress.settings["technique"], ""),
    }


def record_view(progress: Progress, today: date) -> View:
    counts = {code: progress.techniques[code] for code in names() if code in progress.techniques}
    # A technique that was met once counts for little.
    weakest = min(
        counts, key=lambda code: (counts[code][1] + 1) / (counts[code][0] + 2), default=""
    )
    done = progress.daily.date == str(today)
    return {
        "today": str(today),
        "score": vars(progress.score),
        "daily": {
            "done": done,
            "run": daily.run_on(progress.daily, today),
            "result": progress.daily.result if done else "",
        },
        "record": [
            {"code": code, "name": names()[code], "met": met, "unaided": unaided}
            for code, (met, unaided) in counts.items()
        ],
        "weakest": weakest,
        "bests": {level: time_text(best) for level, best in sorted(progress.bests.items())},
        "days": [
            [day, round(tenths / won / 10, 1)]
            for day, (won, tenths) in progress.days.items()
            if won
        ],
    }

"""What the host and the players may see of a room."""

from collections import Counter
from operator import attrgetter

from make24.analysis.ideas import ideas_of
from make24.analysis.sameness import idea_key
from make24.answer_files.questions import Question
from make24.game.board import View, board_view
from make24.game.room import ConflictError, Player, Room
from make24.game.round import Round
from make24.language import _
from make24.model.budget import Budget
from make24.notation.claims import claims_no_solution
from make24.notation.instructions import no_solution
from make24.notation.spec import json_fields
from make24.notation.writing import step_texts
from make24.tables.cells import Row, guarded
from make24.tables.separated import joined

_TOP, _UNFOUND_SHOWN = 5, 6


def room_view(room: Room, key: str | None, now: float) -> View:
    """For the player with that key, or for the host. It holds no hand before its time."""
    player = room.players.get(key or "")
    question = room.question_of(player) if player else room.question
    is_shown = room.phase in ("playing", "reveal") and question <= room.total
    is_shown &= bool(player) or room.pace == "together"
    fields = json_fields(room.puzzle(question)) if is_shown else {"numbers": None, "target": None}
    left = room.opened_at + room.seconds - (now if room.paused_at is None else room.paused_at)
    is_timed = room.phase == "playing" and room.pace == "together"
    ranked = _by_points(room)
    listed = [
        each for place, each in enumerate(ranked) if not player or place < _TOP or each is player
    ]
    return (
        fields
        | {
            "phase": room.phase,
            "pace": room.pace,
            "question": min(question, room.total),
            "total": room.total,
            "seconds_left": round(max(left, 0), 1) if is_timed else None,
            "paused": room.paused_at is not None,
            "standings": list(map(_standing, listed)),
            "top": [_standing(each) for each in _top(ranked)],
        }
        | (_own(room, player, question) if player else _for_host(room, is_shown))
    )


def _by_points(room: Room) -> list[Player]:
    return sorted(room.players.values(), key=attrgetter("points"), reverse=True)


def leaders(room: Room) -> list[View]:
    """All that a player is shown of the others."""
    return list(map(_standing, _by_points(room)[:_TOP]))


def _standing(player: Player) -> View:
    return {"name": player.name, "points": player.points}


def _top(ranked: list[Player]) -> list[Player]:
    """For the wall, where nobody is shown to have scored nothing."""
    return [player for player in ranked[:_TOP] if player.points]


def _own(room: Room, player: Player, question: int) -> View:
    earned = sum(answer.points for answer in player.answers.get(question, ()))
    return {
        "you": _standing(player)
        | {"earned": earned, "is_done": bool(earned) or question > room.total}
        | {"solved": sum(map(player.has_solved, player.answers))},
        "can_claim": room.has_decoys,
    }


def _for_host(room: Room, is_shown: bool) -> View:
    return {
        "title": room.set.title,
        "locked": room.is_locked,
        "board": board_view(Round(room.puzzle(room.question))) if is_shown else None,
        "solved": sum(player.has_solved(room.question) for player in room.players.values()),
        "players": [
            {"key": key, "name": player.name, "marks": _marks(room, player)}
            for key, player in room.players.items()
        ],
    }


def _marks(room: Room, player: Player) -> str:
    """A sign for each hand that the player has left behind at their own pace."""
    passed = range(1, player.question) if room.pace == "own" else ()
    return "".join("✓" if player.has_solved(question) else "–" for question in passed)


def ideas_view(room: Room, budget: Budget) -> View:
    """Each idea that the class found for the hand just closed, and some that nobody found."""
    if room.phase != "reveal":
        raise ConflictError(_("The ideas are shown when a hand has closed."))
    answers = [player.answers.get(room.question, ()) for player in room.players.values()]
    right = Counter(answer.text for each in answers for answer in each if answer.points)
    puzzle, counts, examples = room.puzzle(room.question), Counter[str](), dict[str, list[str]]()
    for text, count in right.most_common():
        solution = Round(puzzle).play(text, budget).solution
        counts[key := idea_key(solution) if solution else ""] += count
        examples.setdefault(key, step_texts(solution) if solution else [])
    ideas = ideas_of(puzzle, budget).solutions
    unfound = [step_texts(idea) for idea in ideas if idea_key(idea) not in counts]
    if not ideas:
        examples[""] = [no_solution(puzzle.rules)]
        unfound = [] if counts else [examples[""]]
    return {
        "question": room.question,
        "found": [
            {"steps": examples[idea], "count": count} for idea, count in counts.most_common()
        ],
        "unfound": unfound[:_UNFOUND_SHOWN],
        "more": max(len(unfound) - _UNFOUND_SHOWN, 0),
    }


def results_text(room: Room) -> str:
    """As CSV: each player's last answer to each hand that has been opened."""
    opened = room.total if room.pace == "own" and room.question else room.question
    asked = [
        Question("A", number, room.puzzle(number)).row() for number in range(1, room.total + 1)
    ]
    rows = [
        _result(player, number, asked[number - 1])
        for player in room.players.values()
        for number in range(1, opened + 1)
    ]
    lines = [list(_result(Player(""), 1, asked[0])), *(list(row.values()) for row in rows)]
    return "\ufeff" + "".join(joined(cells, ",") + "\r\n" for cells in lines)


def _result(player: Player, number: int, asked: Row) -> Row:
    last = next(reversed(player.answers.get(number, ())), None)
    row = {"name": player.name} | asked | {
        "answer": _answer_text(last.text) if last else "",
        "points": last.points if last else 0,
        "seconds": round(last.seconds, 1) if last else "",
    }  # fmt: skip
    del row["version"]
    return {name: guarded(cell) if isinstance(cell, str) else cell for name, cell in row.items()}


def _answer_text(text: str) -> str:
    """A stored room may have the steps that were tried in front of "no solution"."""
    claim = text.rpartition("; ")[2]
    return claim if claims_no_solution(claim) else text

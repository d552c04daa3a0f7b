"""What the host and the players may see of a room."""

from collections import Counter
from typing import NotRequired, TypedDict

from make24.engine.analysis.ideas import ideas_of
from make24.engine.analysis.reports import puzzle_report
from make24.engine.analysis.sameness import idea_key
from make24.engine.model.budget import Budget
from make24.engine.model.expression import Expression, Step, Unary, steps
from make24.engine.model.numbers import Number
from make24.engine.notation.claims import claims_no_solution
from make24.engine.notation.instructions import no_solution
from make24.engine.notation.writing import step_texts
from make24.grading.columns.questions import Question
from make24.grading.tables.cells import Row, guarded
from make24.grading.tables.separated import joined
from make24.language import _
from make24.play.rooms.requests import needs_host
from make24.play.rooms.state import MOST_TRIES, Claim, ConflictError, Player, Room, Standing
from make24.play.round.board import BoardView, board_view
from make24.play.round.state import Round

_TOP, _MOST_TIED = 5, 10
_UNFOUND_SHOWN, _MISSED_SHOWN = 6, 10


class OwnView(Standing):
    earned: int
    earned_before: int
    is_done: bool
    solved: int
    first_tries: int  # of those
    tries_left: int
    is_renamed: bool
    namesake: str | None  # whose place she may ask for
    claim: int | None  # its number, while she waits for the host


class PlayerRow(TypedDict):
    key: str
    name: str
    marks: str
    has_left: bool
    namesake: str | None


class RemovedRow(TypedDict):
    key: str
    name: str


class ClaimRow(TypedDict):
    number: int
    name: str
    is_new: bool
    # A newcomer's is "removed" or "locked". It is "here" if she asks on her place's own device.
    cause: NotRequired[str]


class WaitingView(TypedDict):
    claim: ClaimRow


class PlayerPart(TypedDict, total=False):
    you: OwnView
    can_claim: bool


class HostPart(TypedDict, total=False):
    title: str
    locked: bool
    added: float
    removed: list[RemovedRow]
    claims: list[ClaimRow]
    board: BoardView | None
    solved: int
    solving: int  # those who have solved the hand, or still may
    players: list[PlayerRow]
    # The server adds these.
    made: float
    lesson: list[str] | None  # the ids of the class and the lesson that get its marks
    lost: int


class PuzzlePart(TypedDict, total=False):
    """While no hand is shown, `numbers` and `target` are None and the rest is left out."""

    numbers: list[str] | None
    target: str | None
    rules: str
    ops: str
    allow: list[str]
    in_order: bool
    faces: int | None


class RoomView(PuzzlePart, PlayerPart, HostPart):
    phase: str
    pace: str
    question: int
    total: int
    seconds_left: float | None
    paused: bool
    standings: list[Standing]
    top: list[Standing]


class FoundIdea(TypedDict):
    steps: list[str]
    count: int


class IdeasView(TypedDict):
    question: int
    found: list[FoundIdea]
    unfound: list[list[str]]
    more: int


class MissedView(TypedDict):
    hand: str
    steps: list[str]


def room_view(room: Room, key: str | None, now: float) -> RoomView:
    """For the player with that key, or for the host. It holds no hand before its time."""
    player = room.players.get(key or "")
    question = room.question_of(player) if player else room.question
    is_shown = room.phase in ("playing", "reveal") and question <= room.total
    is_shown &= bool(player) or room.pace == "together"
    fields: PuzzlePart = {"numbers": None, "target": None}
    if is_shown:
        fields = {**puzzle_report(room.puzzle(question))}
    left = room.closes_at - (now if room.paused_at is None else room.paused_at)
    is_timed = room.phase == "playing" and room.pace == "together"
    standings = room.standings
    own = next((row for row in standings if player and row["name"] == player.name), None)
    listed = [row for order, row in enumerate(standings) if not own or order < _TOP or row is own]
    view: RoomView = {
        "phase": room.phase,
        "pace": room.pace,
        "question": min(question, room.total),
        "total": room.total,
        "seconds_left": round(max(left, 0), 1) if is_timed else None,
        "paused": room.paused_at is not None,
        "standings": listed,
        "top": _top(standings),
    }
    if player and own:
        return {**view, **fields, **_own(room, player, question, own)}
    return {**view, **fields, **_for_host(room, is_shown)}


def _top(standings: list[Standing]) -> list[Standing]:
    """For the wall, where nobody is shown to have scored nothing."""
    return [row for row in standings[:_MOST_TIED] if row["points"] and row["place"] <= _TOP]


def _own(room: Room, player: Player, question: int, standing: Standing) -> PlayerPart:
    answers = player.answers.get(question, ())
    earned = sum(answer.points for answer in answers)
    claim = room.claims.get(player.token)
    return {
        "you": {
            **standing,
            "earned": earned,
            "earned_before": sum(each.points for each in player.answers.get(question - 1, ())),
            "is_done": bool(earned) or question > room.total,
            "solved": sum(map(player.has_solved, player.answers)),
            "first_tries": sum(bool(own and own[0].points) for own in player.answers.values()),
            "tries_left": MOST_TRIES - len(answers),
            "is_renamed": player.is_renamed,
            "namesake": _namesake(room, player),
            "claim": claim.number if claim else None,
        },
        "can_claim": room.has_decoys,
    }


def _for_host(room: Room, is_shown: bool) -> HostPart:
    return {
        "title": room.set.title,
        "locked": room.is_locked,
        "added": room.added,
        "removed": [{"key": key, "name": player.name} for key, player in room.barred.items()],
        "claims": [_claim_row(room, claim) for claim in room.claims.values()],
        "board": board_view(Round(room.puzzle(room.question))) if is_shown else None,
        "solved": sum(player.has_solved(room.question) for player in room.players.values()),
        "solving": sum(
            player.has_solved(room.question) or not player.has_left
            for player in room.players.values()
        ),
        "players": [
            {
                "key": key,
                "name": player.name,
                "marks": _marks(room, player),
                "has_left": player.has_left,
                "namesake": _namesake(room, player),
            }
            for key, player in room.players.items()
        ],
    }


def _namesake(room: Room, player: Player) -> str | None:
    return room.players[player.namesake].name if player.namesake in room.players else None


def _claim_row(room: Room, claim: Claim) -> ClaimRow:
    row: ClaimRow = {"number": claim.number, "name": claim.name, "is_new": not claim.key}
    player = room.player_or_departed(claim.key)
    if not claim.key:
        row["cause"] = "removed" if needs_host(room, claim.name, claim.device) else "locked"
    elif player and claim.device and player.device == claim.device:
        row["cause"] = "here"
    return row


def waiting_view(room: Room, token: str) -> WaitingView:
    """All that a pupil sees of the room until the host lets her in."""
    return {"claim": _claim_row(room, room.claims[token])}


def _marks(room: Room, player: Player) -> str:
    """A sign for each hand that the player has left behind at their own pace."""
    passed = range(1, player.question) if room.pace == "own" else ()
    return "".join("✓" if player.has_solved(question) else "–" for question in passed)


def ideas_view(room: Room, budget: Budget) -> IdeasView:
    """Each idea that the class found for the hand just closed, and some that nobody found."""
    if room.phase != "reveal":
        raise ConflictError(_("The ideas are shown when a hand has closed."))
    answers = [player.answers.get(room.question, ()) for player in room.players.values()]
    right = Counter(answer.text for each in answers for answer in each if answer.points)
    puzzle = room.puzzle(room.question)
    ideas = {idea_key(idea): idea for idea in ideas_of(puzzle, budget).solutions}
    counts, examples = Counter[str](), dict[str, list[str]]()
    by_steps: dict[object, str] = {}  # two ideas look alike if one's steps are the other's
    for text, count in right.most_common():
        key, shown = "", [text if ideas else no_solution(puzzle.rules)]
        if solution := Round(puzzle).play(text, budget).solution:
            key = by_steps.setdefault(_steps_in_any_order(solution), idea_key(solution))
            shown = _whole_steps(solution, ideas.get(key, solution))
        counts[key] += count
        examples.setdefault(key, shown)
    unfound = [
        step_texts(idea)
        for key, idea in ideas.items()
        if key not in counts and by_steps.setdefault(_steps_in_any_order(idea), key) == key
    ]
    if not ideas and not counts:
        unfound = [[no_solution(puzzle.rules)]]
    return {
        "question": room.question,
        "found": [
            {"steps": examples[idea], "count": count} for idea, count in counts.most_common()
        ],
        "unfound": unfound[:_UNFOUND_SHOWN],
        "more": max(len(unfound) - _UNFOUND_SHOWN, 0),
    }


def _steps_in_any_order(solution: Expression) -> object:
    def numbers(step: Step | Unary) -> tuple[Number, ...]:
        values = tuple(operand.value for operand in step.operands)
        return tuple(sorted(values)) if step.operator in ("+", "*") else values

    return tuple(sorted((step.operator, numbers(step)) for step in steps(solution)))


def _whole_steps(own: Expression, usual: Expression) -> list[str]:
    """A pupil's own steps, unless they are more or fewer than the idea takes."""
    return step_texts(own if len(step_texts(own)) == len(step_texts(usual)) else usual)


def missed_view(room: Room, key: str, budget: Budget) -> list[MissedView]:
    """A solution to each hand that has closed without the player solving it."""
    closed = [room.question] if room.phase == "reveal" else []
    if room.phase == "over" and room.pace == "own":
        closed = list(range(1, room.total + 1))
    player = room.players.get(key) or Player("")
    missed = [room.puzzle(each) for each in closed if not player.has_solved(each)]
    views: list[MissedView] = []
    for puzzle in missed[:_MISSED_SHOWN]:
        found = ideas_of(puzzle, budget, 1).solutions
        shown = step_texts(found[0]) if found else [no_solution(puzzle.rules)]
        views.append({"hand": str(puzzle), "steps": shown})
    return views


def results_text(room: Room) -> str:
    """As CSV: each player's last answer to each hand that has been opened."""
    asked = [
        Question("A", number, room.puzzle(number)).row() for number in range(1, room.total + 1)
    ]
    rows = [
        _result(player, number, asked[number - 1])
        for player in room.players.values()
        for number in range(1, room.opened + 1)
    ]
    lines = [list(_result(Player(""), 1, asked[0])), *(list(row.values()) for row in rows)]
    return "\ufeff" + "".join(joined(cells, ",") + "\r\n" for cells in lines)


def _result(player: Player, number: int, asked: Row) -> Row:
    last = player.last_answer(number)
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

"""All that a newcomer can tap while Python is still loading, with Python's reply to each.

That is the guided hands, the example of the first stage, and that stage. The page fetches these
after its first screen. learn/first_stage.js and learn/guide.js read them.
"""

import json
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

from make24.engine.model.budget import Budget
from make24.language import LANGUAGES, speaking
from make24.play.player import learning
from make24.play.player.guided import FIRST_LESSONS, GuidedAction
from make24.play.player.record import HANDS_A_DAY
from make24.play.player.saved import VERSION
from make24.web.site.precomputed import guide_tree, moves_on, packed

# The page puts its own in place of these.
TODAY, DEVICE = str(date.max), "(device)"
# All that playing the stage changes in her progress.
_FIELDS = ("version", "is_introduced", "device", "logs", "path", "lesson")
# The hand that ends her day would need the calendar, and the hands before it fill the wait.
MOST_HANDS = HANDS_A_DAY - 1

Saved = dict[str, Any]


def for_newcomers() -> dict[str, list[object]]:
    """For each language."""
    states, tables = _stage_states(), {}
    for language in LANGUAGES:
        with speaking(language):
            guides = {
                f"lesson {lesson}": guide_tree(GuidedAction(lesson=lesson))
                for lesson in range(len(FIRST_LESSONS))
            }
            guides["stage 1"] = guide_tree(GuidedAction(stage=1))
            shown = [state | _views(state["saved"]) for state in states]
        stage = {"today": TODAY, "device": DEVICE, "states": shown}
        tables[language] = packed({"guides": guides, "stage": stage})
    return tables


def _stage_states() -> list[dict[str, Any]]:
    """Each has her `saved` progress, and the number of the `next` state for each action.

    A state's number is the turn of its round, so the page finds it from what she has stored.
    """
    states: list[dict[str, Any]] = [{"saved": {"version": VERSION, "device": DEVICE}, "next": {}}]
    numbers: dict[str, int] = {}
    for state in states:
        saved = state["saved"]
        for name, action in _actions(saved):
            after, _view = _act(saved, action | {"seed": 1 + _hands_finished(saved)})
            lesson = after["lesson"]
            is_too_far = lesson["outcome"] == "playing" and _hands_finished(after) == MOST_HANDS
            if lesson["stage"] > 1 or is_too_far:
                continue
            lesson["turn"] = 0
            lesson["turn"] = state["next"][name] = numbers.setdefault(
                json.dumps(after), len(states)
            )
            if lesson["turn"] == len(states):
                states.append({"saved": after, "next": {}})
    return states


def _actions(saved: Saved) -> Iterator[tuple[str, dict[str, object]]]:
    """Those that the screen offers, each under the name that the page makes for it."""
    yield "open 1", {"do": "open", "stage": "1"}
    yield "open 1 new", {"do": "open", "stage": "1", "is_new": True}
    if "lesson" not in saved:
        return
    _saved, view = _act(saved, {"do": "look"})
    if view["shows_example"]:
        verbs = ["begin"]
    elif view["ending"]:
        verbs = ["next"]
    else:
        verbs = ["hint", "skip", "example"]
        for move in moves_on(view["board"]):
            yield " ".join(map(str, ["play", *move])), {"do": "play", "move": move}
    for verb in ["look", *verbs]:
        yield verb, {"do": verb}


def _views(saved: Saved) -> dict[str, object]:
    views = {"map": _act(saved, {"do": "map"})[1]}
    if "lesson" in saved:
        views["round"] = _act(saved, {"do": "look"})[1] | {"turn": saved["lesson"]["turn"]}
    return dict(views)


def _act(saved: Saved, action: Mapping[str, object]) -> tuple[Saved, dict[str, Any]]:
    action = {"today": TODAY, "turn": saved.get("lesson", {}).get("turn"), **action}
    after, view = learning.act(json.loads(json.dumps(saved)), action, Budget())
    return {name: after[name] for name in _FIELDS}, dict(view)


def _hands_finished(saved: Saved) -> int:
    return sum(len(log["hands"]) for log in saved.get("logs", {}).values())

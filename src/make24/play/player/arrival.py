"""A player who arrives from another device: who she is among those here, and what adding her does.

Only a shared id proves that two players are one. A name may be a sibling's, so then the page asks.
"""

from datetime import date
from itertools import count
from typing import Any, TypedDict

from make24.engine.model.budget import Budget
from make24.engine.notation.names import MAX_NAME_LENGTH, name_key
from make24.language import _
from make24.play.player.merging import merge_item, merge_progress
from make24.play.player.record import has_played
from make24.play.player.record_views import record_view
from make24.play.player.transfer import MOST_IDS, Player

Residents = dict[int, Player]  # the players of this device, by their numbers


class Choice(TypedDict):
    number: int | None  # None for a new player
    label: str
    summary: str


class ArrivalView(TypedDict):
    name: str
    summary: str
    question: str
    choices: list[Choice]
    other_choices: list[Choice]  # for a player who has another name here


class Added(TypedDict):
    name: str
    items: dict[str, Any]  # those that change
    is_damaged: bool  # the progress that was here


def arrival_view(player: Player, residents: Residents, today: date, budget: Budget) -> ArrivalView:
    def merge_with(number: int) -> Choice:
        resident = residents[number]
        label = _("Add to the progress of {name}").format(name=_shown_name(resident))
        return {"number": number, "label": label, "summary": _summary(resident, today, budget)}

    unused = [number for number, each in residents.items() if _is_unused(each, budget)]
    known = [number for number, each in residents.items() if set(each.ids) & set(player.ids)]
    namesakes = [n for n, each in residents.items() if name_key(each.name) == name_key(player.name)]
    nameless = [number for number, each in residents.items() if not each.name]
    new: Choice = {
        "number": next((number for number in unused if number in nameless), None),
        "label": _("Add as a new player"),
        "summary": "",
    }
    question = _("Is this someone who already plays on this device?")
    known.sort(key=lambda number: number not in namesakes)
    if same := known or [number for number in namesakes if number in unused and player.name]:
        question = _("This player is already on this device. The two records will be merged.")
        choices = [merge_with(same[0])]
    elif doubtful := [number for number in namesakes if player.name]:
        choices = [*map(merge_with, doubtful), new]
    elif doubtful := [number for number in nameless if number != new["number"]]:
        choices = [new, *map(merge_with, doubtful)]
    else:
        question, choices = "", [new]
    offered = [choice["number"] for choice in choices]
    return {
        "name": _shown_name(player),
        "summary": _summary(player, today, budget),
        "question": question,
        "choices": choices,
        "other_choices": [] if same else [merge_with(n) for n in residents if n not in offered],
    }


def _shown_name(player: Player) -> str:
    return player.name or _("First player")


def _is_unused(player: Player, budget: Budget) -> bool:
    if player.is_newer:
        return False
    progress, damage = player.progress(budget)
    return not (damage or has_played(progress))


def _summary(player: Player, today: date, budget: Budget) -> str:
    if player.is_newer:
        return ""
    view = record_view(player.progress(budget)[0], today)
    return _("Stages finished: {stages}. Hands solved: {solved}. Days in a row: {run}.").format(
        stages=view["stages"]["passed"], solved=view["totals"]["solved"], run=view["day"]["run"]
    )


def add_player(
    player: Player, residents: Residents, number: int | None, today: date, budget: Budget
) -> Added:
    """Merges her with the resident of that number, or with nobody."""
    here = Player() if number is None else residents[number]
    progress, damage = here.progress(budget)
    # The id of a nameless player who never played may be someone else's on another device.
    own_ids = here.ids if here.name or has_played(progress) else []
    items = {
        name: merge_item(name, here.items.get(name), value) for name, value in player.items.items()
    } | {
        "progress": merge_progress(progress, player.progress(budget)[0], today).stored(),
        "ids": list(dict.fromkeys(own_ids[:1] + player.ids + own_ids))[:MOST_IDS],
    }
    others = [each.name for place, each in residents.items() if place != number]
    return {
        "name": here.name or _free_name(player.name, others),
        "items": {name: value for name, value in items.items() if value != here.items.get(name)},
        "is_damaged": bool(damage),
    }


def _free_name(name: str, others: list[str]) -> str:
    taken = set(map(name_key, others))
    if name_key(name) not in taken:
        return name
    stem = f"{name[: MAX_NAME_LENGTH - 4]} " if name else "#"
    return next(each for number in count(2) if name_key(each := f"{stem}{number}") not in taken)

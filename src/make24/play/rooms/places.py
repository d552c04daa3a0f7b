"""Who is in a room: joining, names, leaving, removal, and coming back to one's own place."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import TypeVar

from make24.engine.model.errors import InputError
from make24.engine.notation.names import name_key, read_name
from make24.language import _
from make24.play.rooms.state import (
    MOST_PLAYERS,
    MOST_TRIES,
    Claim,
    ConflictError,
    Event,
    Player,
    Room,
)

T = TypeVar("T")

_MOST_NAMES = 5  # that are remembered of one player
_MOST_JOINS = 1000  # with those who were removed


def removal_error() -> ConflictError:
    return ConflictError(_("The host has removed you from this room."), "removed")


def over_error() -> ConflictError:
    return ConflictError(_("This race is over. Ask your teacher for the next code."), "over")


def _full_error() -> ConflictError:
    message = _("This room is full: the limit is {limit} players.")
    return ConflictError(message.format(limit=MOST_PLAYERS), "full")


def newcomer_error(room: Room) -> ConflictError | None:
    """Why the room takes no new player, if it does not."""
    if room.phase == "over":
        return over_error()
    if room.is_locked:
        message = _("This room is locked. Ask your teacher to unlock it, and try again.")
        return ConflictError(message, "locked")
    if len(room.players) >= MOST_PLAYERS or len(room.removed) >= _MOST_JOINS:
        return _full_error()
    return None


def free_name(room: Room, typed: object, owner: Player | None = None) -> str:
    """A second Mei is "Mei 2"."""
    if not (name := read_name(typed)):
        raise InputError(_("Type your name first."))
    taken = {name_key(each.name) for each in room.players.values() if each is not owner}
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if name_key(each) not in taken)


def _without(items: Mapping[str, T], key: str) -> dict[str, T]:
    return {each: item for each, item in items.items() if each != key}


def _without_claim(room: Room, token: str) -> Room:
    return replace(room, claims=_without(room.claims, token)) if token in room.claims else room


def _without_claims(room: Room, key: str, token: str) -> Room:
    """Those for that place, and the one of that token."""
    claims = {each: claim for each, claim in room.claims.items() if claim.key != key}
    return replace(room, claims=_without(claims, token))


def _without_player(room: Room, key: str) -> Room:
    room = _without_claims(room, key, room.players[key].token)
    return replace(room, players=_without(room.players, key), gone=room.gone | {key})


def join(room: Room, event: Event, now: float) -> Room:
    key = event["key"]
    if key in room.players:
        return room
    if key in room.removed:
        raise removal_error()
    if error := newcomer_error(room):
        raise error
    return _add(room, key, event["name"], event.get("device", ""), now)


def _namesake(room: Room, typed: str, own_key: str) -> str:
    """The key of another player who has that name."""
    wanted = name_key(read_name(typed))
    keys = (key for key, each in room.players.items() if name_key(each.name) == wanted)
    return next((key for key in keys if key != own_key), "")


def _add(room: Room, key: str, typed: str, device: str, now: float) -> Room:
    name, namesake = free_name(room, typed), _namesake(room, typed, key)
    start = now if room.paused_at is None else room.paused_at
    player = Player(name, key, opened_at=start, device=device, active_at=now, namesake=namesake)
    room = replace(room, departed=_without(room.departed, key), claims=_without(room.claims, key))
    return room.with_player(key, player)


def rename(room: Room, event: Event) -> Room:
    """The host's event is "rename", and a player's own is "name"."""
    player = room.players[event["key"]]
    name, earlier = free_name(room, event["name"], player), (*player.earlier_names, player.name)
    renamed = replace(player, namesake=_namesake(room, event["name"], event["key"]))
    if name != player.name:
        is_renamed, earlier = event["do"] == "rename", earlier[-_MOST_NAMES:]
        renamed = replace(renamed, name=name, earlier_names=earlier, is_renamed=is_renamed)
    elif not renamed.namesake:
        return room
    return room if renamed == player else room.with_player(event["key"], renamed)


def leave(room: Room, key: str) -> Room:
    """Once the race has started she stays in the results, and no hand waits for her."""
    player = room.players.get(key)
    if player is None or player.has_left:
        return room
    player = replace(player, has_left=True)
    if player.answers or (room.phase != "lobby" and not room.is_version_1):
        return _without_claim(room, player.token).with_player(key, player)
    departed = [*room.departed.items(), (key, player)][-MOST_PLAYERS:]
    return replace(_without_player(room, key), departed=dict(departed))


def remove(room: Room, key: str) -> Room:
    if (player := room.players.get(key)) is None:
        return room
    removed, barred = room.removed | {player.token}, {**room.barred, key: player}
    return replace(_without_player(room, key), removed=removed, barred=barred)


def restore(room: Room, key: str) -> Room:
    """Undoes one removal. She is then as one who has left, and her answers count again."""
    if (player := room.barred.get(key)) is None:
        return room
    room = replace(room, barred=_without(room.barred, key), removed=room.removed - {player.token})
    room = leave(_seat(room, key, player), key)
    # He may have asked to join again, and need not ask twice.
    for token, asked in room.claims.items():
        is_his = asked.device == player.device and name_key(asked.name) == name_key(player.name)
        if is_his and not asked.key:
            return give_place(room, key, token, asked.device)
    return room


def _seat(room: Room, key: str, player: Player) -> Room:
    """While she was not among the players, another may have taken her name."""
    if key not in room.players:
        if len(room.players) >= MOST_PLAYERS:
            raise _full_error()
        player = replace(player, name=free_name(room, player.name))
    room = replace(room, departed=_without(room.departed, key))
    return room.with_player(key, replace(player, has_left=False))


def give_place(room: Room, key: str, token: str, device: str) -> Room:
    """The place goes to that token, and the one that held it can no longer act or look."""
    player = room.player_or_departed(key)
    if player is None or (player.token == token and not player.has_left):
        return room
    replaced = room.replaced | ({player.token} - {token})
    room = _without_claim(_without_claims(room, key, token), player.token)
    room = replace(room, replaced=replaced)
    return _seat(room, key, replace(player, token=token, device=device))


def merge(room: Room, key: str, into: str) -> Room:
    """With no `into`, it is her namesake. The device that was in use last goes on."""
    second = room.players.get(key)
    into = into or (second.namesake if second else "")
    if second is None or key == into or (first := room.players.get(into)) is None:
        return room
    holder = max(second, first, key=lambda each: (not each.has_left, each.active_at))
    return _merge(room, key, into, holder)


def _merge(room: Room, key: str, into: str, holder: Player) -> Room:
    """A hand that both have solved counts once."""
    first, second = room.players[into], room.players[key]
    answers = dict(first.answers)
    for question, tries in second.answers.items():
        if not first.has_solved(question):
            answers[question] = (*answers.get(question, ()), *tries)[-MOST_TRIES:]
    ahead = second if second.question > first.question else first
    both = replace(
        first,
        answers=answers,
        points=sum(answer.points for tries in answers.values() for answer in tries),
        question=ahead.question,
        opened_at=ahead.opened_at,
        active_at=max(first.active_at, second.active_at),
    )
    room = replace(room, replaced=room.replaced | ({second.token} - {holder.token}))
    room = _without_player(room, key).with_player(into, both)
    room = give_place(room, into, holder.token, holder.device)
    return leave(room, into) if holder.has_left else room


def claim(room: Room, event: Event) -> Room:
    """A device has one claim at a time, which is its latest."""
    token, device = event["token"], event["device"]
    if token in room.claims:
        return room
    claims = {key: each for key, each in room.claims.items() if not device or each.device != device}
    if len(claims) >= MOST_PLAYERS:
        raise _full_error()
    made = Claim(room.claims_made + 1, event["key"], event["name"], device)
    return replace(room, claims=claims | {token: made}, claims_made=made.number)


def admit(room: Room, number: int, now: float) -> Room:
    token = _token_of_claim(room, number)
    if (asked := room.claims.get(token)) is None:
        return room
    room = _without_claim(room, token)
    if token in room.keys:
        key = room.keys[token]
        return _merge(room, key, asked.key, room.players[key])
    if asked.key:
        return give_place(room, asked.key, token, asked.device)
    # The host's word opens a locked room.
    if error := newcomer_error(replace(room, is_locked=False)):
        raise error
    return _add(room, token, asked.name, asked.device, now)


def refuse(room: Room, number: int) -> Room:
    """By the host, or by the pupil who stops waiting."""
    return _without_claim(room, _token_of_claim(room, number))


def _token_of_claim(room: Room, number: int) -> str:
    return next((token for token, each in room.claims.items() if each.number == number), "")

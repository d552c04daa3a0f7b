"""Who a pupil at the join form may be, and the event that her request comes to."""

from difflib import SequenceMatcher
from typing import NamedTuple, TypedDict

from make24.engine.notation.names import exact_key, name_key, read_name
from make24.language import _
from make24.play.rooms.places import newcomer_error, over_error
from make24.play.rooms.requests import is_device_barred, needs_host
from make24.play.rooms.state import ConflictError, Event, Player, Room

_ALIKE = 0.75


class Arrival(NamedTuple):
    token: str
    name: str  # as she typed it
    device: str


class Namesake(TypedDict):
    key: str
    name: str
    is_here: bool  # she last played on this device
    has_name: bool  # that was typed, and not only one like it


def _is_here(room: Room, player: Player, device: str) -> bool:
    """On a device where one was removed, he could otherwise go on as an earlier pupil."""
    return bool(device) and player.device == device and not is_device_barred(room, device)


def _places(room: Room) -> dict[str, Player]:
    return {**({} if room.phase == "over" else room.departed), **room.players}


def _places_named(room: Room, typed: str) -> dict[str, Player]:
    """The name Mei fits "Mei 2" too, and a player whose name was Mei before."""
    wanted = name_key(read_name(typed))

    def fits(name: str) -> bool:
        first, _space, last = name.rpartition(" ")
        return name_key(name) == wanted or (last.isdigit() and name_key(first) == wanted)

    return {
        key: player
        for key, player in _places(room).items()
        if wanted and any(map(fits, (player.name, *player.earlier_names)))
    }


def _places_alike(room: Room, arrival: Arrival, offers_others: bool) -> dict[str, Player]:
    """ "Ann" may be Ann Lee. On Ann Lee's own device, so may "Ann Lea"."""
    typed = exact_key(read_name(arrival.name))
    found = {}
    for key, player in _places(room).items():
        name = exact_key(player.name)
        if _is_here(room, player, arrival.device):
            is_alike = _is_part(typed, name) or SequenceMatcher(None, typed, name).ratio() >= _ALIKE
        else:
            is_alike = offers_others and key in room.players and _is_part(typed, name)
        if is_alike:
            found[key] = player
    return found


def _is_part(first: str, second: str) -> bool:
    """One has only words of the other. A Chinese given name has no space before it."""
    short, long = sorted((first, second), key=len)
    is_given_name = len(short) > 1 and not short.isascii() and long.endswith(short)
    return bool(short) and (is_given_name or set(short.split()) <= set(long.split()))


def namesakes(room: Room, arrival: Arrival) -> list[Namesake]:
    """Those to offer her before she joins. In an open lobby, "Mei 2" is asked once she is in."""
    named = _places_named(room, arrival.name)
    is_asked_later = room.phase == "lobby" and not newcomer_error(room) and len(named) == 1
    offers_others = room.phase != "over" and not is_asked_later
    # In the lobby a second player loses nothing, and many a Mei is not Mei Lin.
    alike = _places_alike(room, arrival, room.phase in ("playing", "reveal") and not named)
    found: list[Namesake] = []
    for key, player in (named | alike).items():
        is_here = _is_here(room, player, arrival.device)
        # One who left the lobby has nothing to take to another device but a way in.
        is_of_use = key in room.players or room.is_locked
        if is_here or player.token == arrival.token or (offers_others and is_of_use):
            found.append(
                {"key": key, "name": player.name, "is_here": is_here, "has_name": key in named}
            )
    return found


def join_event(room: Room, arrival: Arrival) -> Event:
    """She is the same player if she has the same token, or left this device under this name."""
    if key := room.keys.get(arrival.token):
        return _return_event(key, arrival)
    named = _places_named(room, arrival.name)
    own = [k for k, each in named.items() if each.has_left and _is_here(room, each, arrival.device)]
    exact = [key for key in own if name_key(named[key].name) == name_key(arrival.name)]
    if room.phase != "over" and len(exact or own) == 1:
        return _return_event((exact or own)[0], arrival)
    return _newcomer_event(arrival)


def claim_event(room: Room, arrival: Arrival, key: str) -> Event:
    """She says that the place with that key is hers, or with no key, that she is new."""
    if arrival.token in room.keys:
        return _return_event(room.keys[arrival.token], arrival)
    if not key:
        is_next_pupil = room.is_locked and _has_played(room, arrival.device)
        is_asked = is_next_pupil or needs_host(room, arrival.name, arrival.device)
        return _asking_event("", arrival) if is_asked else _newcomer_event(arrival)
    if (player := room.player_or_departed(key)) is None:
        raise ConflictError(_("That player is no longer in this room."))
    if _is_here(room, player, arrival.device):
        return _return_event(key, arrival)
    if room.phase == "over":
        raise over_error()
    return _asking_event(key, arrival._replace(name=player.name))


def _has_played(room: Room, device: str) -> bool:
    players = (*room.players.values(), *room.departed.values())
    return bool(device) and any(player.device == device for player in players)


def merge_claim_event(room: Room, key: str) -> Event:
    """A player says that she is the one whose name she typed."""
    player = room.players[key]
    if (first := room.players.get(player.namesake)) is None:
        raise ConflictError(_("That player is no longer in this room."))
    return _asking_event(player.namesake, Arrival(player.token, first.name, player.device))


def _newcomer_event(arrival: Arrival) -> Event:
    return {"do": "join", "key": arrival.token, "name": arrival.name, "device": arrival.device}


def _return_event(key: str, arrival: Arrival) -> Event:
    return {"do": "return", "key": key, "token": arrival.token, "device": arrival.device}


def _asking_event(key: str, arrival: Arrival) -> Event:
    token, name, device = arrival
    return {"do": "claim", "key": key, "token": token, "name": read_name(name), "device": device}

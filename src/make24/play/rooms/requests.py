"""What a room refuses only when it is asked. An event that is stored is never held to these."""

from dataclasses import replace

from make24.engine.model.errors import InputError
from make24.engine.notation.names import read_name, visible_key
from make24.language import _
from make24.play.rooms.places import free_name, newcomer_error, removal_error
from make24.play.rooms.state import ConflictError, Event, Room


def check_request(room: Room, event: Event) -> None:
    player = room.players.get(event.get("key", ""))
    if event["do"] in ("join", "return", "claim"):
        _check_entry(room, event)
    elif event["do"] == "rename" and player:
        _visible_name(event)
    elif event["do"] == "name" and player:
        if room.phase != "lobby" or player.is_renamed:
            raise ConflictError(_("Only the host can change your name now."))
        _check_name(room, _visible_name(event))
        _check_name(room, free_name(room, event["name"], player))
    elif event["do"] == "extend" and (room.pace == "own" or room.phase != "playing"):
        raise ConflictError(_("Time can be added only to a hand that everyone plays together."))


def _check_entry(room: Room, event: Event) -> None:
    token = event.get("token", event["key"])
    if token in room.removed:
        raise removal_error()
    if token in room.replaced:
        raise ConflictError(moved_message(), "moved")
    if token in room.keys:
        return
    if event["do"] == "return":
        # Her place may have moved while this request waited for its turn.
        player = room.player_or_departed(event["key"])
        if player is None or player.device != event["device"]:
            raise ConflictError(moved_message(), "moved")
    elif event["do"] == "join":
        _check_newcomer(room, event)
    elif not event["key"]:
        # The host decides, so neither the lock nor a removal refuses her request.
        if error := newcomer_error(replace(room, is_locked=False)):
            raise error
        _visible_name(event)


def _check_newcomer(room: Room, event: Event) -> None:
    if error := newcomer_error(room):
        raise error
    _check_name(room, _visible_name(event))
    if needs_host(room, event["name"], event.get("device", "")):
        raise ConflictError(needs_host_message(), "removed")


def moved_message() -> str:
    return _("Your place has moved to another device.")


def needs_host_message() -> str:
    return _("Someone with this device or name was removed, so the host has to let you in.")


def is_device_barred(room: Room, device: str) -> bool:
    return bool(device) and any(each.device == device for each in room.barred.values())


def needs_host(room: Room, name: str, device: str) -> bool:
    """Whether a newcomer could be one who was removed, or as well the next pupil."""
    return is_device_barred(room, device) or _is_name_barred(room, free_name(room, name))


def _is_name_barred(room: Room, name: str) -> bool:
    names = (name for each in room.barred.values() for name in (each.name, *each.earlier_names))
    return visible_key(name) in map(visible_key, names)


def _visible_name(event: Event) -> str:
    if not visible_key(name := read_name(event["name"])):
        raise InputError(_("Type your name first."))
    return name


def _check_name(room: Room, name: str) -> None:
    if _is_name_barred(room, name):
        raise ConflictError(_("The host has removed that name from this room."), "removed")

"""What a room refuses only when it is asked. An event that is stored is never held to these."""

from make24.engine.model.errors import InputError
from make24.engine.notation.names import read_name, visible_key
from make24.language import _
from make24.play.rooms.room import ConflictError, Event, Room, free_name, removal_error


def check_request(room: Room, event: Event) -> None:
    player = room.players.get(event.get("key", ""))
    if event["do"] == "join" and player is None:
        if event.get("device") in {each.device for each in room.barred} - {""}:
            raise removal_error()
        if not room.is_locked and room.phase != "over":
            _check_name(room, event, is_by_host=False)
    elif event["do"] == "rename" and player:
        _check_name(room, event, is_by_host=True)
    elif event["do"] == "name" and player:
        if room.phase != "lobby" or player.is_renamed:
            raise ConflictError(_("Only the host can change your name now."))
        _check_name(room, event, is_by_host=False)
    elif event["do"] == "extend" and (room.pace == "own" or room.phase != "playing"):
        raise ConflictError(_("Time can be added only to a hand that everyone plays together."))


def _check_name(room: Room, event: Event, *, is_by_host: bool) -> None:
    if not (typed := visible_key(read_name(event["name"]))):
        raise InputError(_("Type your name first."))
    given = visible_key(free_name(room, event["name"], room.players.get(event["key"])))
    barred = {
        visible_key(name) for each in room.barred for name in (each.name, *each.earlier_names)
    }
    if not is_by_host and {typed, given} & barred:
        raise ConflictError(_("The host has removed that name from this room."), "removed")

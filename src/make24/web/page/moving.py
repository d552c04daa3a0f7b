"""Moving a player to another device."""

from dataclasses import dataclass, field
from typing import TypedDict

from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.language import _
from make24.play.player.arrival import Added, ArrivalView, Residents, add_player, arrival_view
from make24.play.player.daily import read_date
from make24.play.player.transfer import Player, file_of, link_of, read_player
from make24.play.round.fields import read_fields


class PackedReply(TypedDict):
    link: str
    file: str


def pack_player(request: Player, budget: Budget) -> PackedReply:
    """The player's link, and the text of her file."""
    return {"link": link_of(request, budget), "file": file_of(request, budget)}


@dataclass
class ArrivalRequest:
    text: str = ""  # of a link or a file
    players: list[object] = field(default_factory=list)  # of this device, null if removed
    number: int | None = None  # of the one to merge with
    today: str = ""

    def residents(self) -> Residents:
        players = enumerate(self.players)
        return {number: read_fields(Player(), each) for number, each in players if each}


def preview_player(request: ArrivalRequest, budget: Budget) -> ArrivalView:
    """Who is in a link or a file, and the ways to add her."""
    player = read_player(request.text, budget)
    return arrival_view(player, request.residents(), read_date(request.today), budget)


def merge_player(request: ArrivalRequest, budget: Budget) -> Added:
    """What to store, to add the player of a link or a file."""
    player, residents = read_player(request.text, budget), request.residents()
    if request.number is not None and request.number not in residents:
        raise InputError(_("This player was removed from this device."))
    return add_player(player, residents, request.number, read_date(request.today), budget)

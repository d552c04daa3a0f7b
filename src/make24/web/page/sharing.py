"""Links that are shown to be scanned."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypedDict

from make24.engine.model.budget import Budget
from make24.engine.notation.qr import qr_code


@dataclass
class QrRequest:
    link: str = ""


class QrReply(TypedDict):
    code: Mapping[str, object] | None


def qr(request: QrRequest, _budget: Budget) -> QrReply:
    """The QR code of a link, or null if it is too long for one."""
    return {"code": qr_code(request.link.strip())}

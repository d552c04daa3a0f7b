"""Links that are shown to be scanned."""

from make24.engine.model.budget import Budget
from make24.engine.notation.qr import qr_code
from make24.web.page.bodies import Body, text


def qr(body: Body, _budget: Budget) -> Body:
    """The QR code of a link, or null if it is too long for one."""
    return {"code": qr_code(text(body, "link"))}

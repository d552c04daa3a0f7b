"""What every request passes through: a limit on its body, its language, and safety headers."""

import asyncio
import time

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from make24.engine.notation.characters import without_surrogates
from make24.language import _, language_of, speaking
from make24.web.page import POLICY
from make24.web.page.routes import ROUTES, USUAL_BODY
from make24.web.server.pools import arrival

_HEADER_SECONDS = 10
_HEADERS = {
    "Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def refusal(status: int, message: str, **details: str) -> JSONResponse:
    """Details that are empty are left out."""
    content = {"message": without_surrogates(message)}
    content |= {name: detail for name, detail in details.items() if detail}
    return JSONResponse(content, status)


class HeaderTimeoutProtocol(H11Protocol):
    """Uvicorn waits without limit for a request's headers. This hangs up."""

    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_headers()

    def on_response_complete(self) -> None:
        self._await_headers()
        super().on_response_complete()

    def _await_headers(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.loop.call_later(_HEADER_SECONDS, self._hang_up, self.cycle)

    def _hang_up(self, answered: object) -> None:
        if self.cycle is answered:
            self.transport.close()


class RequestLimits:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        arrival.set(time.monotonic())
        request = Request(scope, receive)
        body, replayed = bytearray(), False

        async def replay() -> Message:
            nonlocal replayed
            if replayed:
                return await receive()
            replayed = True
            return {"type": "http.request", "body": bytes(body)}

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache")
            await send(message)

        with speaking(_language(request)):
            handler = self.app
            route = ROUTES.get(scope["path"].removeprefix("/api/page/"))
            kilobytes, seconds = route.body if route else USUAL_BODY
            try:
                async with asyncio.timeout(seconds):
                    async for chunk in request.stream():
                        body += chunk
                        if len(body) > kilobytes * 1024:
                            message = _("The request is too large: the limit is {limit} KB.")
                            handler = refusal(413, message.format(limit=kilobytes))
                            break
            except (TimeoutError, ClientDisconnect):
                handler = refusal(408, _("The request did not arrive in time."))
            if _is_from_another_site(request):
                handler = refusal(403, _("A page of another site may not do that."))
            return await handler(scope, replay, send_with_headers)


def is_from_here(request: Request) -> bool:
    """From our own page, or from a program, which names no origin."""
    origin, site = request.headers.get("origin"), request.headers.get("sec-fetch-site")
    is_own = origin is None or origin.partition("//")[2] == request.headers.get("host")
    return site in ("same-origin", "none") if site else is_own


def _is_from_another_site(request: Request) -> bool:
    """Behind a proxy on plain HTTP, our own page names an origin that we do not know.

    But no other page can send JSON or a token, since we never allow that to a browser that asks.
    """
    if request.method in ("GET", "HEAD") or is_from_here(request):
        return False
    is_json = request.headers.get("content-type", "").lower().startswith("application/json")
    return "sec-fetch-site" in request.headers or not (
        is_json or "authorization" in request.headers
    )


def _language(request: Request) -> str:
    accepted = request.headers.get("accept-language", "").split(",")
    tags = [
        request.query_params.get("lang", ""),
        *(tag.partition(";")[0].strip() for tag in accepted),
    ]
    return next(filter(None, map(language_of, tags)), "en")

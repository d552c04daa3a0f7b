import gc
import io
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from make24.cli import options
from make24.cli.desktop import is_at_a_desktop, open_browser
from make24.cli.parsing import for_everyone
from make24.engine.model.errors import InputError
from make24.extras import require
from make24.language import _

if TYPE_CHECKING:
    from make24.web.server.data_folder import DataFolder


@options.command
@for_everyone("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 admits a classroom.")
@for_everyone(
    "--port", type=click.IntRange(0, 65535), default=8024, show_default=True,
    help="0 picks a free one.",
)  # fmt: skip
@for_everyone(
    "--data", type=click.Path(file_okay=False, path_type=Path), metavar="FOLDER",
    help="Where classes, rooms and inboxes are kept.  [default: your data folder]",
)  # fmt: skip
@for_everyone("--no-browser", is_flag=True, help="Do not open the page in your browser.")
def serve(host: str, port: int, data: Path | None, no_browser: bool) -> None:
    """Serve the browser game and the HTTP API."""
    require("web", "fastapi", "uvicorn", "typst", "pypdf", "openpyxl", "xlsxwriter")
    require("web", "ifaddr", "platformdirs", "segno", "sse_starlette")
    import uvicorn

    from make24.web.server.app import app, keep_data_in
    from make24.web.server.limits import HeaderTimeoutProtocol

    # The socket listens before the address is printed, so the address works at once.
    listeners = _listen(host, port)
    app.state.listening = listeners[0].getsockname()[:2]
    if data:
        keep_data_in(_claimed(data))
    _allow_many_connections()
    address = _print_addresses(*app.state.listening)
    if not no_browser and is_at_a_desktop():
        with suppress(OSError):
            open_browser(address)
    # The event loop waits this long for each search that is running Python code.
    sys.setswitchinterval(0.001)
    gc.set_threshold(700)  # short collections, often
    gc.freeze()  # a collection that walked every imported module would pause all requests
    with suppress(KeyboardInterrupt):
        # Without a limit, one reader that has stalled would keep the server from ending.
        config = uvicorn.Config(
            app, log_level="warning", http=HeaderTimeoutProtocol, timeout_graceful_shutdown=1
        )
        uvicorn.Server(config).run(listeners)


def _listen(host: str, port: int) -> list[socket.socket]:
    """The host :: means every address. IPv4 has its own socket, so its clients keep theirs."""
    host = host.strip().removeprefix("[").removesuffix("]")
    family, shown = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
    try:
        listeners = [socket.create_server((host, port), family=family, backlog=1024)]
        listening, port = listeners[0].getsockname()[:2]
        if listening == "::":
            listeners.append(socket.create_server(("0.0.0.0", port), backlog=1024))
    except (OSError, TypeError) as error:
        message = _("Cannot listen on {address}: {cause}. Try another --port or --host.")
        raise InputError(message.format(address=f"{shown}:{port}", cause=error.args[-1])) from None
    for listener in listeners:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listeners


def _claimed(path: Path) -> "DataFolder":
    from make24.web.server.data_folder import DataFolder, FolderInUseError

    folder = DataFolder(path)
    try:
        # A folder that cannot be written still serves the game, and each room is refused.
        with suppress(OSError):
            folder.claim()
    except FolderInUseError:
        message = _("Another make24 server is using {path}. Stop it, or choose another --data.")
        raise InputError(message.format(path=path)) from None
    return folder


def _print_addresses(listening: str, port: int) -> str:
    """Returns the one for this computer."""
    import segno

    from make24.web.server.addresses import reachable_addresses

    own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(listening, listening)
    address = f"http://[{own}]:{port}/" if ":" in own else f"http://{own}:{port}/"
    click.echo(_("Open {address} in a browser. Ctrl-C stops the server.").format(address=address))
    if reachable := reachable_addresses(listening, port):
        click.echo(_("Phones on this network can open:"))
        click.echo("\n".join(f"  {each}" for each in reachable))
        segno.make_qr(reachable[0]).terminal(drawing := io.StringIO(), compact=True)
        # It is drawn in light blocks, so the colours must not be left to the terminal.
        for line in drawing.getvalue().splitlines():
            click.secho(line, fg="bright_white", bg="black")
    elif own != listening:
        click.echo(_("This computer is on no network, so phones cannot reach it."))
    return address


def _allow_many_connections() -> None:
    """Each player holds two, and the usual limit of 256 or 1,024 open files is too few."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_000)), hard))

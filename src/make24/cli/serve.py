import gc
import socket
import sys
from contextlib import suppress
from pathlib import Path

import click

from make24.cli import options
from make24.cli.parsing import for_everyone
from make24.extras import require
from make24.language import _
from make24.model.errors import InputError


@options.command
@for_everyone("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 admits a classroom.")
@for_everyone(
    "--port", type=click.IntRange(0, 65535), default=8024, show_default=True,
    help="0 picks a free one.",
)  # fmt: skip
@for_everyone(
    "--data", type=click.Path(file_okay=False, path_type=Path), metavar="FOLDER",
    help="Where rooms and inboxes are kept.  [default: your data folder]",
)  # fmt: skip
def serve(host: str, port: int, data: Path | None) -> None:
    """Serve the browser game and the HTTP API."""
    require("web", "fastapi", "uvicorn", "typst", "pypdf", "openpyxl", "xlsxwriter")
    require("web", "ifaddr", "platformdirs", "segno", "sse_starlette")
    import uvicorn

    from make24.web.server.app import app, keep_data_in
    from make24.web.server.data_folder import DataFolder
    from make24.web.server.limits import HeaderTimeoutProtocol

    # The socket listens before the address is printed, so the address works at once.
    family, shown = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        message = _("Cannot listen on {address}: {cause}. Try another --port or --host.")
        raise InputError(message.format(address=f"{shown}:{port}", cause=error.args[-1])) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    app.state.listening = listener.getsockname()[:2]
    if data:
        keep_data_in(DataFolder(data))
    _allow_many_connections()
    address = f"http://{shown}:{listener.getsockname()[1]}/"
    click.echo(_("Open {address} in a browser. Ctrl-C stops the server.").format(address=address))
    # The event loop waits this long for each search that is running Python code.
    sys.setswitchinterval(0.001)
    gc.set_threshold(700)  # short collections, often
    gc.freeze()  # a collection that walked every imported module would pause all requests
    with listener, suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(app, log_level="warning", http=HeaderTimeoutProtocol)).run(
            [listener]
        )


def _allow_many_connections() -> None:
    """Each player holds two, and the usual limit of 256 or 1,024 open files is too few."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_000)), hard))

"""The WebAssembly builds of Python, Typst and the reader of QR codes, and idb-keyval, from npm."""

import base64
import hashlib
import shutil
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from make24.engine.model.errors import InputError, printable_text

_SECONDS = 900


class Runtime(NamedTuple):
    package: str
    version: str
    sha512: str
    licence: str
    files: dict[str, str]  # each under a name that every host serves with the right type

    @property
    def folder(self) -> str:
        return f"{self.package.rpartition('/')[2]}-{self.version}"


def _typst(name: str) -> dict[str, str]:
    return {f"pkg/{name}.mjs": "typst.js", f"pkg/{name}_bg.wasm": "typst.wasm"}


RUNTIMES = {
    "python": Runtime(
        "pyodide", "314.0.8",
        "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
        "MPL-2.0.txt and Python.txt",
        {"pyodide.mjs": "pyodide.js", "pyodide.asm.mjs": "pyodide.asm.js"}
        | {name: name for name in ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")},
    ),
    "compiler": Runtime(
        "@myriaddreamin/typst-ts-web-compiler", "0.7.0",
        "nMwMcfOBy5pABPDuVM7/u8425SxhPUM+OJe6daqqgVOT3+neCTz4JKwx2L8XasfEHTNvd0cUI07LR9q5ADo7Gw==",
        "Apache-2.0.txt", _typst("typst_ts_web_compiler"),
    ),
    "renderer": Runtime(
        "@myriaddreamin/typst-ts-renderer", "0.7.0",
        "3sXIGxZn9MufPrPn6251DeuLf2FIEILYNzY5lX0XOJmaIYqgvQ3qpfqkCjgQD+splBvt5R1N3BuuNFrZKsHhMw==",
        "Apache-2.0.txt", _typst("typst_ts_renderer"),
    ),
    "scanner": Runtime(
        "zxing-wasm", "3.1.8",
        "FpxLK7/lfZrlnmqoRUZd+4qpVlYabsuPx6tRxzN7V/E9IwijQ1dOJSlJGHoA2Yc62hkdvzDD8+qjRPGUx+5j+g==",
        "the licence in its own folder, and Apache-2.0.txt for zxing-cpp",
        {
            "dist/es/reader/index.js": "reader/index.js", "dist/es/share.js": "share.js",
            "dist/reader/zxing_reader.wasm": "reader.wasm", "LICENSE": "LICENSE.txt",
        },
    ),
    "database": Runtime(
        "idb-keyval", "6.3.0",
        "um+2dgAWmYsu615EXpWVwSmapJhON0G43t3Ka/EVaohzPQXSMqKEqeDK/oIW3Ow+BXaF2PvSc+oBTFp793A5Ow==",
        "Apache-2.0.txt", {"dist/index.js": "index.js"},
    ),
}  # fmt: skip


def fetch_runtime(runtime: Runtime) -> dict[str, bytes]:
    """Its files, by their paths in the site."""
    with TemporaryDirectory() as folder:
        tarball = _download_package(f"{runtime.package}@{runtime.version}", Path(folder))
        if (
            base64.b64encode(hashlib.sha512(tarball.read_bytes()).digest())
            != runtime.sha512.encode()
        ):
            raise InputError(f"{runtime.package} from npm fails its integrity check.")
        with tarfile.open(tarball) as archive:
            return {
                f"{runtime.folder}/{name}": file.read()
                for source, name in runtime.files.items()
                if (file := archive.extractfile(f"package/{source}"))
            }


def _download_package(package: str, folder: Path) -> Path:
    npm = shutil.which("npm")
    if npm is None:
        raise InputError(
            "This needs npm, to fetch Pyodide, Typst and ZXing. Install Node.js, which has it."
        )
    command = [npm, "pack", "--ignore-scripts", "--prefer-offline", "--loglevel=error", package]
    try:
        run = subprocess.run(
            command, cwd=folder, capture_output=True, timeout=_SECONDS, text=True, errors="replace"
        )
    except subprocess.TimeoutExpired:
        raise InputError(f"npm took too long to fetch {package}.") from None
    tarball = next(folder.glob("*.tgz"), None)
    if run.returncode or tarball is None:
        cause = printable_text(" ".join(run.stderr.split())[:200])
        raise InputError(f"npm could not fetch {package}: {cause}")
    return tarball

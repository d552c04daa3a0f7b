"""The page, and the Python behind it. Nothing here knows whether a server or a worker runs it."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'"
)

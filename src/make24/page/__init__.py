"""The page, and the Python behind it. Nothing here knows whether a server or a worker runs it."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")

"""Prints the tables of docs/benchmarks.md. Usage: python bench/run.py [PART…]"""

import sys
from importlib import import_module

PARTS = (
    "solving",
    "listing",
    "house_rules",
    "teaching",
    "serving",
    "rooms",
    "classes",
    "static_site",
    "grading",
    "research",
    "blind",
    "blind_progress",
)

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        raise SystemExit(f"The parts are {', '.join(PARTS)}.")
    for part in sys.argv[1:] or PARTS:
        import_module(part).main()

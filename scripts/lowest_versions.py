"""Prints pip constraints that hold each dependency to the lowest version that we declare."""

import tomllib
from itertools import chain
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))[
    "project"
]
for requirement in chain(project["dependencies"], *project["optional-dependencies"].values()):
    name, bounded, lowest = requirement.partition(">=")
    if bounded:
        print(f"{name.partition('[')[0]}=={lowest}")

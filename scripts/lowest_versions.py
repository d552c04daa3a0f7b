"""Prints pip constraints that hold each dependency to the lowest version that we declare."""

import re
import tomllib
from itertools import chain
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))[
    "project"
]
for requirement in chain(project["dependencies"], *project["optional-dependencies"].values()):
    if bounded := re.fullmatch(r"([\w.-]+)(?:\[.*\])?>=([\d.]+)[^;]*(;.*)?", requirement):
        print("{}=={}{}".format(*bounded.groups("")))

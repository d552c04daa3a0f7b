"""The 24 game and its relatives, solved exactly.

The names listed here and `make24.rewards` are the public interface; other modules may change.
"""

from typing import TYPE_CHECKING

__version__ = "2.0.0"
__all__ = [
    "Difficulty",
    "Environment",
    "Expression",
    "InputError",
    "Puzzle",
    "ReviewedStep",
    "Rules",
    "SearchLimitError",
    "Verdict",
    "check",
    "deal",
    "difficulty",
    "generate",
    "grade",
    "hints",
    "progress",
    "review",
    "solutions",
    "solve",
]

if TYPE_CHECKING:
    from make24.api import (
        check,
        deal,
        difficulty,
        generate,
        grade,
        hints,
        progress,
        review,
        solutions,
        solve,
    )
    from make24.engine.analysis.difficulty import Difficulty
    from make24.engine.checking.verdict import Verdict
    from make24.engine.model.errors import InputError, SearchLimitError
    from make24.engine.model.expression import Expression
    from make24.engine.model.puzzle import Puzzle
    from make24.engine.model.rules import Rules
    from make24.research.environment import Environment
    from make24.research.review.walk import ReviewedStep
else:

    def __getattr__(name: str) -> object:
        # Loaded on first use, so that each command pays only for what it needs.
        if name not in __all__:
            raise AttributeError(f"module 'make24' has no attribute {name!r}")
        from importlib import import_module

        module = "make24.research.environment" if name == "Environment" else "make24.api"
        globals()[name] = value = getattr(import_module(module), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]

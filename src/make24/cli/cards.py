"""Cards and colour in the terminal."""

import os
import shutil

import click

from make24.engine.model.expression import Card, Expression
from make24.engine.model.numbers import number_text
from make24.engine.model.presets import preset_of
from make24.play.round.state import Round

_COLOURS = {"good": "green", "bad": "red", "hint": "yellow"}
_LETTERS = {"1": "A", "11": "J", "12": "Q", "13": "K"}
_SUITS = "♠♥♣♦"


def coloured(text: str, tone: str) -> str:
    if os.environ.get("NO_COLOR") or tone not in _COLOURS:
        return text
    return click.style(text, fg=_COLOURS[tone])


def table_picture(state: Round) -> str:
    playing_cards = preset_of(state.puzzle.rules).look == "cards"
    cards = [_card(tree, playing_cards) for tree in state.table]
    widest = max(len(card[0]) for card in cards) + 1
    across = max(shutil.get_terminal_size().columns // widest, 1)
    rows = (cards[start : start + across] for start in range(0, len(cards), across))
    return "\n".join(" ".join(line) for row in rows for line in zip(*row, strict=True))


def _card(tree: Expression, playing_cards: bool) -> list[str]:
    text = number_text(tree.value) if tree.operands else str(tree)
    width = max(len(text) + 2, 7)
    top = bottom = " " * width
    if isinstance(tree, Card) and playing_cards and tree.value in range(1, 14):
        suit = int(tree.value) % 4
        # Only court cards and aces get a letter, so that each value is read just once.
        index = _LETTERS.get(text, "") + _SUITS[suit]
        tone = "bad" if suit % 2 else "plain"
        top, bottom = coloured(index.ljust(width), tone), coloured(index.rjust(width), tone)
    inside = [top, text.center(width), bottom]
    return [f"╭{'─' * width}╮", *(f"│{line}│" for line in inside), f"╰{'─' * width}╯"]

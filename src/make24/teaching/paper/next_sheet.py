"""The sheet that follows a class's latest lesson."""

from math import ceil

from make24.engine.model.numbers import number_text
from make24.engine.model.presets import preset_of
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.spec import changes_to_preset
from make24.teaching.book.register import Register
from make24.teaching.paper.fields import USUAL_TIERS

_FEWEST_VALUES, _FEWEST_HANDS = 10, 4


def next_sheet_fields(register: Register) -> dict[str, object]:
    """Those of the form: hands of the same kind, in tiers, and none that the class has had."""
    if not (lessons := [row.lesson() for row in register.rows()]):
        return {}
    lesson = lessons[-1]
    puzzles = [question.puzzle for question in lesson.questions]
    count = max(map(len, lesson.versions().values()))
    earlier = dict.fromkeys(each.hand for lesson in lessons for each in lesson.questions)
    tables = {"times_tables": 1} if lesson.in_steps and len(puzzles[0].numbers) <= 4 else {}
    return (
        _kind_of(puzzles)
        | tables
        | {
            "count": max(count, _FEWEST_HANDS),
            "tiers": USUAL_TIERS,
            "answers": "steps" if lesson.in_steps else "line",
            "exclude": "\n".join(earlier),
        }
    )


def _kind_of(puzzles: list[Puzzle]) -> dict[str, object]:
    rules, cards = puzzles[0].rules, max(len(puzzle.numbers) for puzzle in puzzles)
    deck = preset_of(rules).deck
    fields: dict[str, object] = {"rules": rules.name, "level": "1-5"}
    fields |= {name: 1 if v is True else v for name, v in changes_to_preset(rules).items()}
    if cards != deck.hand_size:
        fields["cards"] = cards
    numbers = [number for puzzle in puzzles for number in puzzle.numbers]
    if any(number.denominator != 1 for number in numbers):
        fields["deck"] = "decimals" if puzzles[0].decimals else "fractions"
    elif not deck.special_counts and max(numbers) <= _FEWEST_VALUES:
        fields["values"] = f"1-{_FEWEST_VALUES}"
    targets = sorted({puzzle.target for puzzle in puzzles})
    if len(targets) > 1:
        fields["target"] = f"{int(targets[0])}-{ceil(targets[-1])}"
    else:
        fields["target"] = number_text(targets[0])
    return fields

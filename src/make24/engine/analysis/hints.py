"""A ladder of hints, in a teacher's words. Each tells more than the last, about one solution."""

from collections.abc import Sequence

from make24.engine import search
from make24.engine.analysis.techniques import (
    Plan,
    adding_first,
    common_factor,
    idle_parts_last,
    walk,
)
from make24.engine.analysis.ways import Ways, ways_of
from make24.engine.model.expression import Card, Expression, Spelt, Step, Unary, steps
from make24.engine.model.operators import BASIC, JOIN, OPERATORS
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Rules
from make24.engine.notation.instructions import no_solution
from make24.engine.notation.writing import equation, step_text, unicode, unicode_number
from make24.language import _, sentences

RUNGS = 4


def hints_for(puzzle: Puzzle, budget: search.Budget) -> list[str]:
    plan = easiest_plan(ways_of(puzzle, budget), puzzle.rules)
    return ladder(plan, len(puzzle.numbers)) if plan else [no_solution(puzzle.rules)]


def hinted_solution(puzzle: Puzzle, budget: search.Budget) -> Expression | None:
    """The one that the hints lead to, and that the rating describes."""
    plan = easiest_plan(ways_of(puzzle, budget), puzzle.rules)
    return plan.solution if plan else None


def easiest_plan(ways: Ways, rules: Rules) -> Plan | None:
    return adding_first(idle_parts_last(ways.plan, rules), rules) if ways.eases else None


def ladder(plan: Plan, cards: int) -> list[str]:
    """What to aim for; where to look; the first step; the answer. `cards` are on the table."""
    answer = _("The answer: {solution}").format(solution=equation(plan.solution))
    moves = [part for part in walk(plan.solution) if part.operands or isinstance(part, Spelt)]
    if not moves:
        choose = _("Choose the {card}.").format(card=unicode(plan.solution))
        return [
            _("You need no steps at all."),
            _("One card is the target already."),
            choose,
            answer,
        ]
    first = moves[0]
    if len(moves) == 1 and isinstance(first, Step) and first.operator in BASIC:
        if cards == 2:
            return [_kind_of_step(first), _operation(first), _how_to_work_out(first), answer]
        return [
            _("One step is enough. Can you see it?"),
            _look_at(first),
            _operation(first),
            answer,
        ]
    aim = sentences(_house_rule(moves), _aim(plan))
    # With three cards, the first hint has already said which two go together.
    where = _kind_of_step(first) if cards <= 3 and plan.technique != "sum" else _look_at(first)
    if cards == 2 and len(moves) == 1 and isinstance(first, Step):
        where = _("Put the {card} first.").format(card=unicode(first.left))
    if (aside := _aside(plan)) not in aim:
        where = sentences(aside, where)
    return [aim, where, _try(first), answer]


def is_told(last: Expression, hints: Sequence[str]) -> bool:
    """Whether one of the hints has already said what to do with the last two cards."""
    if not isinstance(last, Step) or last.operator not in BASIC:
        return False
    orders = [(last.left, last.right), (last.right, last.left)][: 1 + (last.operator in "+*")]
    tellings = [_just_adding(last)] if last.operator == "+" else []
    for left, right in orders:
        tellings += [
            _split(last.operator, left, right),
            _keep(_opening(last.operator, is_first=True), left, right),
            _keep(_opening(last.operator, is_first=False), right, left),
        ]
    return any(telling in hint for telling in tellings for hint in hints)


def _aim(plan: Plan) -> str:
    core, target = plan.core, unicode_number(plan.solution.value)
    if made := [part for part in plan.idle if part.operands]:
        if not core.operands:
            return _keep(_("Keep the {card}."), core, made[0])
        message = _(
            "Some of the cards make {target} on their own. Can you make {rest} from the rest?"
        )
        return message.format(target=target, rest=made[0].value)
    aside, signs = _aside(plan), {step.operator for step in steps(core)}
    if signs == {"+"}:
        return sentences(aside, _just_adding(core))
    if signs and signs <= {"+", "-"}:
        question = _("Can you make {target} just by adding and taking away?")
        return sentences(aside, question.format(target=target))
    if plan.technique == "common-factor":
        message = _(
            "You have the {card} twice, so use it as a common factor: "
            "multiply each {card} by another number."
        )
        factor = unicode_number(common_factor(core) or 0)
        return sentences(message.format(card=factor), _last_step(core))
    # A spare 1 fits in anywhere, so it can be left among "the others".
    is_among_others = any(operand.operands for operand in core.operands)
    return sentences("" if is_among_others else aside, _last_step(core))


def _aside(plan: Plan) -> str:
    if not plan.idle or any(part.operands for part in plan.idle):
        return ""
    message = _("Save the {card} for last, since it will not change your answer.")
    return message.format(card=unicode(plan.idle[0]))


def _just_adding(total: Expression) -> str:
    return _("Can you make {target} just by adding?").format(target=unicode_number(total.value))


def _last_step(last: Expression) -> str:
    built = [operand for operand in last.operands if not isinstance(operand, Card)]
    if not built:
        return _("Can you make {target} from what is left?").format(
            target=unicode_number(last.value)
        )
    if not isinstance(last, Step):
        return _("Can you make {number} first?").format(number=unicode_number(built[0].value))
    if len(built) == 2:
        return _split(last.operator, last.left, last.right)
    is_first = isinstance(last.left, Card)
    return _keep(_opening(last.operator, is_first), last.left if is_first else last.right, built[0])


def _split(operator: str, left: Expression, right: Expression) -> str:
    message = _(
        "Split the cards in two. Can you make {first} from some, and {second} from the rest?"
    )
    first, second = unicode_number(left.value), unicode_number(right.value)
    endings = {
        "+": _("Then add them."),
        "-": _("Then take the second from the first."),
        "*": _("Then multiply them."),
        "/": _("Then divide the first by the second."),
    }
    return sentences(message.format(first=first, second=second), endings.get(operator, ""))


def _opening(operator: str, is_first: bool) -> str:
    openings = {
        "+": _("Keep the {card} to add at the end."),
        "-": _("Keep the {card} to take something from.")
        if is_first
        else _("Keep the {card} to take away at the end."),
        "*": _("Keep the {card} to multiply by at the end."),
        "/": _("Keep the {card}: the last step is {card} ÷ something.")
        if is_first
        else _("Keep the {card} to divide by at the end."),
    }
    return openings.get(operator, _("Keep the {card}."))


def _keep(opening: str, card: Expression, built: Expression) -> str:
    question = _("Can you make {number} from the others?").format(
        number=unicode_number(built.value)
    )
    return sentences(opening.format(card=unicode(card)), question)


def _house_rule(moves: list[Expression]) -> str:
    hints = (OPERATORS[getattr(move, "operator", JOIN)].hint for move in moves)
    return next(map(_, filter(None, hints)), "")


def _look_at(move: Expression) -> str:
    if len(move.operands) == 2:
        message = _("Look at the {first} and the {second}. What can you make from them?")
        return message.format(first=unicode(move.operands[0]), second=unicode(move.operands[1]))
    if move.operands:
        return _("Start with the {card} on its own.").format(card=unicode(move.operands[0]))
    return _("Start with the digits, before any arithmetic.")


def _kind_of_step(move: Expression) -> str:
    if not isinstance(move, Step) or move.operator not in BASIC:
        return _look_at(move)
    if move.operator in "+-":
        return _("Your next step is to add or to take away.")
    return _("Your next step is to multiply or to divide.")


def _try(move: Expression) -> str:
    if not isinstance(move, Step | Unary):
        return _("Write {number}.").format(number=unicode(move))
    if "(" not in step_text(move):
        return _("Try {step}.").format(step=step_text(move))
    # A fraction or a negative number would need brackets, which a child may not have met.
    number, first = unicode_number(move.value), unicode(move.operands[0])
    if isinstance(move, Unary):
        return _("Turn the {card} into {number}.").format(card=first, number=number)
    message = _("Use {first} and {second} to make {number}.")
    aim = message.format(first=first, second=unicode(move.right), number=number)
    return sentences(aim, _operation(move) if move.operator in BASIC else "")


def _how_to_work_out(step: Step) -> str:
    ways = {
        "+": _("Start at {first} and count on {second}."),
        "-": _("Start at {first} and count back {second}."),
        "*": _("Think of {first} groups with {second} in each group."),
        "/": _("Count how many times {second} fits into {first}."),
    }
    return ways[step.operator].format(first=unicode(step.left), second=unicode(step.right))


def _operation(step: Step) -> str:
    operations = {"+": _("Try adding."), "-": _("Try taking away."), "*": _("Try multiplying.")}
    return operations.get(step.operator, _("Try dividing."))

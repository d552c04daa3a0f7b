"""What Learn says when a hand is over. It names what she did, and promises only what is so."""

from make24.engine.analysis.techniques import plan_of
from make24.engine.dealing.stages import STAGES
from make24.engine.model.expression import Expression, Step
from make24.engine.notation.writing import step_text
from make24.language import _, sentences
from make24.play.player.log import Result
from make24.play.player.saved import LearnRound, Progress
from make24.play.round.state import Round


def remark_on(progress: Progress, finished: Round, result: Result, count: int) -> str:
    """`count` is of all her hands, so that the words vary from one to the next."""
    lesson = progress.lesson
    if lesson.has_passed and lesson.purpose == "test":
        return _("You have jumped over every stage up to {number}!").format(number=lesson.stage)
    if lesson.has_passed and len(progress.path.passed) == len(STAGES):
        return _("You have finished every stage!")
    if lesson.has_passed:
        return _("You have finished stage {number}!").format(number=lesson.stage)
    if lesson.purpose == "test" and result != "clean":
        return _("Not this time. The stages will show you how.")
    if result == "missed" or finished.solution is None:
        return _("Never mind. Watch one way to do it.")
    idea = _idea(finished.solution, count)
    if lesson.purpose == "sum":
        return sentences(idea, _("That one was just for practice."))
    if result == "helped":
        return _about_the_help(lesson, finished, idea)
    if result == "slipped":
        return sentences(idea, _("A win at the first try fills your bar, so think before you tap."))
    cheers = [
        _("You did it all by yourself!"),
        _("Right at the first try!"),
        _("Good thinking!"),
        _("You needed no hint!"),
        _("Well spotted!"),
    ]
    return sentences(cheers[count % len(cheers)], idea)


def _about_the_help(lesson: LearnRound, finished: Round, idea: str) -> str:
    if lesson.is_looked_up:
        return _("You looked this hand up under Solve. A win of your own fills your bar.")
    if not finished.hints:
        return _("You got there. A win with every sum right fills your bar.")
    return sentences(idea, _("A win with no hint fills your bar."))


def _idea(solution: Expression, count: int) -> str:
    plan = plan_of(solution)
    ideas = {
        "cancel": _("You used two cards that cancel each other."),
        "common-factor": _("You made good use of a card that you had twice."),
        "fraction": _("You went through a fraction."),
    }
    if plan.technique in ideas or not isinstance(plan.core, Step):
        return ideas.get(plan.technique, "")
    if any(operand.operands for operand in plan.core.operands):
        messages = [_("You built up to {step}."), _("Your steps led to {step}.")]
    else:
        messages = [_("You saw that {step}."), _("You found {step}.")]
    on_one_line = step_text(plan.core).replace(" ", "\N{NO-BREAK SPACE}")
    return messages[count % len(messages)].format(step=on_one_line)

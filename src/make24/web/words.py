"""The page's words. They live here so that one catalogue serves the terminal and the browser."""

from fastapi import APIRouter

from make24.language import LANGUAGES, _, current, speaking

router = APIRouter(prefix="/page", tags=["page"])


@router.get("/words")
async def words() -> dict[str, object]:
    """The page's words in each language, and the language that the browser prefers."""
    spoken = {}
    for language in LANGUAGES:
        with speaking(language):
            spoken[language] = _everywhere() | _play() | _solve() | _worksheet()
    return {"catalogues": spoken, "preferred": current.get()}


def _everywhere() -> dict[str, str]:
    return {
        "name": _("The 24 game"),
        "play": _("Play"),
        "solve": _("Solve"),
        "worksheet": _("Worksheet"),
        "language": _("Language"),
        "theme": _("Light or dark"),
        "offline": _("The server is not answering. Your round is kept; try again when it is back."),
        "retry": _("Try again"),
        "newerLink": _("This link needs a newer version of make24."),
        "rules": _("Rules"),
        "classic": _("Classic"),
        "whole": _("Whole numbers"),
        "countdown": _("Countdown"),
        "krypto": _("Krypto"),
        "level": _("Level"),
        "levelOf": _("Level {level} of 5"),
        "target": _("Target"),
        "hint": _("Hint"),
    }


def _play() -> dict[str, str]:
    return {
        "make": _("Make"),
        "time": _("Time"),
        "streak": _("Streak"),
        "score": _("Score"),
        "cards": _("Cards"),
        "operators": _("Operators"),
        "+": _("plus"),
        "-": _("minus"),
        "*": _("times"),
        "/": _("divided by"),
        "pickCard": _("Tap a card, an operator, then another card."),
        "pickOperator": _("Now choose an operator."),
        "pickSecond": _("Now tap another card."),
        "answer": _("Or type an answer or a step"),
        "correct": _("Correct!"),
        "check": _("Check"),
        "undo": _("Undo"),
        "skip": _("Skip"),
        "none": _("No solution"),
        "next": _("Next hand"),
        "again": _("Find another idea"),
        "invite": _("There are other ways. Can you find one?"),
        "showIdeas": _("Show all ideas"),
        "hidden": _("not found yet"),
        "found": _("found"),
        "points": _("+{points} points"),
        "anyLevel": _("Any level"),
        "tricky": _("Any, even impossible"),
        "daily": _("Daily hand"),
        "share": _("Share"),
        "link": _("Link to this puzzle"),
        "copied": _("The link is copied."),
    }


def _solve() -> dict[str, str]:
    return {
        "yourCards": _("Your cards"),
        "pick": _("Pick cards"),
        "clear": _("Clear"),
        "working": _("Working…"),
        "solved": _("It can be done."),
        "impossible": _("There is no solution."),
        "closest": _("The closest you can get"),
        "showAnswers": _("Show the answers"),
        "playThis": _("Play this hand"),
        "idea": _("Idea {number}"),
        "more": _("There may be more solutions."),
        "tree": _("Tree of {expression}"),
    }


def _worksheet() -> dict[str, str]:
    return {
        "title": _("Title"),
        "count": _("Hands"),
        "rising": _("Rising, {low} to {high}"),
        "values": _("Card range"),
        "usual": _("As usual"),
        "versions": _("Versions"),
        "style": _("Drawn as"),
        "numbers": _("Numbers"),
        "paper": _("Paper"),
        "shuffle": _("Other hands"),
        "download": _("Download PDF"),
        "preview": _("Preview of the first page"),
    }

"""The one press that makes a class's next lesson, and its named copies."""

from dataclasses import dataclass

from make24.engine.model.budget import Budget
from make24.language import _, current, language_of, speaking
from make24.play.sets.puzzle_set import is_only_here
from make24.teaching.book.entries import LessonSet
from make24.teaching.book.lessons import NEW
from make24.teaching.paper.content import SheetContent, content
from make24.teaching.paper.copies import unprintable_copies
from make24.teaching.paper.next_sheet import as_options, next_form
from make24.teaching.paper.options import STARTING_POINTS, read_options
from make24.teaching.paper.setting import deal_new_hands, give_versions, set_sheet, sheet_again
from make24.web.page.teach.shelf import ShelfReply, ShelfRequest, shelf_reply
from make24.web.page.teach.uploads import download_name


@dataclass
class LessonRequest(ShelfRequest):
    """With a `lesson`, that one is printed again."""

    age: str = ""  # the starting point of a class's first sheet
    address: str = ""  # of the page, if the copies are to have QR codes
    inbox: str = ""

    @property
    def link(self) -> str:
        return "" if is_only_here(self.address) else self.address


class NextLessonReply(ShelfReply):
    lesson: str
    name: str  # of its file
    notes: list[str]


def next_lesson(request: LessonRequest, budget: Budget) -> NextLessonReply:
    """Deals and records a sheet like the class's last, or gives newcomers a version of a lesson."""
    shelf, notes = request.shelf(), list[str]()
    register = shelf.open(request.key)
    # A request that is repeated finds the lesson that it made.
    own = [e.fact for e in register.book.entries if e.action == shelf.action]
    lesson = request.lesson or next((f.lesson for f in own if isinstance(f, LessonSet)), "")
    if lesson:
        give_versions(register, register.row(lesson), {})
    else:
        form = next_form(register) | _starting_point(request.age) | {"link": request.link}
        with speaking(language_of(form.get("lang", "")) or current.get()):
            form["title"] = next_form(register)["title"]
            sheet = deal_new_hands(
                register, read_options(as_options(form), None), (), budget, notes.append
            )
            lesson = set_sheet(
                register, sheet, request.choice()._replace(lesson=NEW), budget
            ).lesson_id
    notes += unprintable_copies(pupil.name for pupil in register.present())
    if request.address and not request.link:
        notes.append(_("No QR code is printed, since pupils cannot reach this page's address."))
    name = download_name(f"{register.name} {register.row(lesson).set.title}", request.today)
    return {
        **shelf_reply(shelf, request.key),
        "lesson": lesson,
        "name": f"{name}.pdf",
        "notes": notes,
    }


def _starting_point(age: str) -> dict[str, str]:
    """The form has one box for a target or a range of them."""
    start = STARTING_POINTS.get(age, {})
    return {"targets" if name == "target" else name: value for name, value in start.items()}


def copies(request: LessonRequest, budget: Budget) -> SheetContent:
    """The content of a lesson's PDF: a named copy for each pupil, and the keys."""
    register = request.shelf().open(request.key)
    row = register.row(request.lesson)
    with speaking(language_of(row.form.get("lang", "")) or current.get()):
        sheet = sheet_again(register, row, {"link": request.link}, budget)
        return content(sheet._replace(inbox=request.inbox[:40]), "", budget)

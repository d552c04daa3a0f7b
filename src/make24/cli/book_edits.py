"""The options of `book` that change it."""

from pathlib import Path

from make24.cli.book_file import numbered_row
from make24.cli.output import say
from make24.engine.model.errors import InputError, printable_text, quoted
from make24.engine.notation.names import exact_key
from make24.language import _, enumerated, sentences
from make24.teaching.book import editing
from make24.teaching.book.entries import REMOVED, StatusSet
from make24.teaching.book.files import read_book_file
from make24.teaching.book.listing import list_of, set_list
from make24.teaching.book.marks import lesson_notes
from make24.teaching.book.matching import Writer
from make24.teaching.book.parts import Pupil
from make24.teaching.book.register import Register
from make24.teaching.book.spellings import are_alike
from make24.teaching.reading.class_list_files import read_class_list

_FEWEST_FOR_A_CLASS = 4


def edit_book(
    register: Register, encoding: str | None, *, class_list: Path | None, merge: Path | None,
    remove_lesson: str | None, place: tuple[str, str] | None, rename: tuple[str, str] | None,
    pin: tuple[str, str] | None, undo: bool,
) -> None:  # fmt: skip
    """One at a time, since each may change the numbers by which the next is given."""
    if (
        sum(each is not None for each in (class_list, merge, remove_lesson, place, rename, pin))
        + undo
        > 1
    ):
        raise InputError(_("Make one change to a book at a time."))
    if class_list:
        _set_list(register, class_list, encoding)
    elif merge:
        is_new = editing.merge(register, read_book_file(merge))
        message = (
            _("{name} has taken in the other copy.")
            if is_new
            else _("{name} has all that the other copy has.")
        )
        say(message.format(name=quoted(register.name)))
    elif remove_lesson is not None:
        register.record(StatusSet(numbered_row(register, remove_lesson).id, REMOVED))
    elif place:
        _place(register, *place)
    elif rename:
        _rename(register, *rename)
    elif pin:
        tier = pin[1].strip().lower()
        editing.pin_tier(register, pupil_called(register, pin[0]), "" if tier == "auto" else tier)
    elif action := editing.last_action(register):
        say(_("Undone: {change}").format(change=editing.undo(register, action)))
    else:
        raise InputError(_("There is nothing to undo."))


def _set_list(register: Register, path: Path, encoding: str | None) -> None:
    is_book = path.suffix.lower() == ".json"
    listed = (
        list_of(Register(read_book_file(path))) if is_book else read_class_list(path, encoding, say)
    )
    for message, names in (
        (_("Columns that are kept: {names}."), listed.columns),
        (_("Columns that are left out: {names}."), listed.left_out),
    ):
        if names:
            say(printable_text(message.format(names=enumerated(names))))
    marked = [pupil for pupil in register.pupils() if pupil.papers and not pupil.has_left]
    known = set(register.all_pupils)
    set_list(register, listed)
    leaving = [pupil for pupil in marked if pupil.has_left]
    if len(leaving) >= _FEWEST_FOR_A_CLASS and 4 * len(leaving) > 3 * len(marked):
        message = _(
            "Nearly every pupil of {name} is missing from that list. Is it another class's?"
        )
        raise InputError(
            sentences(message.format(name=quoted(register.name)), _("Nothing was changed."))
        )
    labels = register.labels()
    joining = [pupil for pupil in labels if pupil.id not in known]
    for old, new in [(o, n) for o in leaving for n in joining if are_alike(o.name, n.name)]:
        message = _("If {old} and {new} are one child, join them with: --rename {old} {new}")
        say(message.format(old=quoted(labels[old]), new=quoted(labels[new])))


def _place(register: Register, number: str, name: str) -> None:
    waiting = {str(place): paper for place, paper in enumerate(register.waiting(), 1)}
    if number not in waiting:
        message = _("There is no paper {number}. Papers that wait: {count}.")
        raise InputError(message.format(number=quoted(number), count=len(waiting)))
    paper = waiting[number]
    if not _called(register, name) and (not register.has_list or name == paper.came.name):
        editing.enrol(register, paper, name)
    else:
        editing.place(register, paper, pupil_called(register, name))
    for note in lesson_notes(register, paper.row):
        say(printable_text(note))


def _rename(register: Register, old: str, new: str) -> None:
    """To give a pupil the name of another says that the two are one."""
    pupil = pupil_called(register, old)
    others = [p for p, label in register.labels().items() if exact_key(label) == exact_key(new)]
    if others and others[0] is not pupil:
        editing.join_pupils(register, pupil, others[0])
    else:
        editing.rename_pupil(register, pupil, new)


def _called(register: Register, name: str) -> list[Pupil]:
    labelled = [p for p, label in register.labels().items() if exact_key(label) == exact_key(name)]
    directory = register.directory
    return labelled or directory.fitting(Writer(name)) or directory.holders([name])


def pupil_called(register: Register, name: str) -> Pupil:
    if len(found := _called(register, name)) != 1:
        message = _(
            "{name} is not one pupil of the book. Write the name as `make24 book` shows it."
        )
        raise InputError(message.format(name=quoted(name)))
    return found[0]

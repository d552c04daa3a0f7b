"""What each language's table holds."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Vocabulary(NamedTuple):
    """A `str` is a regular expression, with no capturing group unless its comment asks for one.

    Words are in lower case. A field whose name ends in `stem` is searched for first, for speed,
    so it must match a part of everything that the field before it matches.
    """

    # Letters and small words
    unspaced_letter: str = ""  # one letter of a script that puts no spaces between words
    and_word: str = ""  # between two cards
    or_word: str = ""  # between two answers
    yes: tuple[str, ...] = ()
    no: tuple[str, ...] = ()
    range_word: str = ""  # between the ends of a range
    after_year: str = ""
    after_month: str = ""
    after_hour: str = ""
    after_day: str = ""
    commands: Mapping[str, str] = {}  # what a player types in the terminal, and the command

    # Hands and answers
    card_names: Mapping[str, int] = {}
    target_label: str = ""  # between a hand and its target
    operators: Mapping[str, str] = {}  # words for + - * ÷
    other_signs: Mapping[str, str] = {}  # words for = and √, and ; for those that start a step
    sign_look_alikes: Mapping[str, str] = {}  # letters that get typed for a sign
    result_unit: str = ""  # straight after a number, where it means nothing
    step_word: str = ""
    step_number: str = ""  # "Step 1:", in any case
    answer_label: str = ""  # what may open an answer, without its colon
    answer_label_stem: str = ""

    # "No solution", and no answer. These are matched against text that has lost its punctuation.
    denial: str = ""  # says that there is no solution
    doubt: str = ""  # makes a denial no claim
    failure: str = ""  # says that the work before it is wrong
    sign_off: str = ""  # closes a reply, and leaves the answer before it as it is
    blank: str = ""  # a whole cell that gives no answer, without its spaces
    apology: str = ""  # may come before a blank

    # Headings of the columns about a pupil, found anywhere in the heading
    version_heading: str = ""
    class_heading: str = ""
    id_heading: str = ""
    name_heading: str = ""
    other_heading: str = ""  # such as a time or a total
    mark_heading: str = ""  # a question's marks or feedback, beside its answers

    # Whole headings of a class list, without accents, spaces, punctuation or `pupil_word`
    pupil_word: str = ""  # says whose name or number it is. Alone, it heads the names.
    other_person: str = ""  # anywhere in a heading or a label that is not about the pupil
    list_name: str = ""  # the whole name or, beside a column for one part, the other part
    list_surname: str = ""
    list_first_name: str = ""
    list_other_name: str = ""  # shown only where the list has no better name
    list_school_id: str = ""
    list_id: str = ""  # may be a service's own
    list_login: str = ""
    list_email: str = ""
    list_seat: str = ""
    list_group: str = ""
    list_row_number: str = ""  # also heads a school's ID, after `pupil_word`
    list_role: str = ""
    list_detail: str = ""  # other usual headings, such as gender

    # Whole cells and lines of a class list, in lower case
    gender: str = ""
    pupil_detail: str = ""  # such as a class, in a list without headings
    staff_role: str = ""
    list_remark: str = ""  # a title, a footer, or a row that a service adds
    points_row: str = ""
    after_list_number: str = ""
    name_suffix: str = ""  # follows a comma, but is no first name
    long_surname: str = ""  # of two letters, in a script without spaces

    # Headings of questions
    question_word: str = ""  # before a question's number
    nth_question: str = ""  # around its number, which is the one group of each alternative
    counts: Mapping[str, int] = {}  # each number in words that `nth_question` can capture
    points: str = ""  # as in "(2 points)"
    named_version: str = ""  # around its capitals, which are the one group of each alternative
    version_word: str = ""  # what to drop from a cell, to leave the version's letters
    before_target: str = ""
    after_target: str = ""
    counted_cards: str = ""  # after a number that says how many, as in "4 cards"

    # Whole headings, without spaces. Each item is a pattern, and the earliest is the best.
    hand_columns: tuple[str, ...] = ()
    answer_columns: tuple[str, ...] = ()
    reply_columns: tuple[str, ...] = ()
    question_columns: tuple[str, ...] = ()
    target_columns: tuple[str, ...] = ()
    result_columns: tuple[str, ...] = ()  # perhaps the target, and perhaps an answer's own value
    rules_columns: tuple[str, ...] = ()
    ops_columns: tuple[str, ...] = ()
    allow_columns: tuple[str, ...] = ()
    in_order_columns: tuple[str, ...] = ()
    faces_columns: tuple[str, ...] = ()
    version_columns: tuple[str, ...] = ()  # of a question list: plain words, not patterns
    card_word: str = ""  # before the index of a column that holds one card
    card_index: str = ""  # other than digits
    nth_card: str = ""  # a whole heading of such a column

    # Rows
    total_label: str = ""  # a whole cell, without spaces, in a row that sums up the others
    anonymous: tuple[str, ...] = ()  # what a form puts where it has no name

    # A teacher's own marks: whole cells and headings, without spaces
    tick: str = ""
    cross: str = ""
    absent: str = ""
    not_handed_in: str = ""
    out_of: str = ""  # as in "3 out of 4"
    months: Mapping[str, int] = {}  # as Excel writes them, when it has made a date of 3/4
    total_heading: str = ""
    most_heading: str = ""  # of a column that says what each total is out of

    # The headings that services write in this language
    moodle_surname: str = ""
    moodle_first_name: str = ""
    moodle_response: str = ""
    forms_start_time: str = ""
    forms_completion_time: str = ""
    forms_account: str = ""
    forms_name: str = ""

    # The final answer of a reply
    final_labels: tuple[str, ...] = ()  # patterns, each with its colon and its Markdown
    final_line_label: str = ""  # marks a line of the work as final, with its colon
    final_word: str = ""  # may come before `answer_word`
    answer_word: str = ""  # the only label that a bare answer may have
    bare_denial: str = ""  # the only way for a bare answer to say "no solution"
    placeholder: str = ""  # stands in a tag that is only being talked about
    example: str = ""  # comes before such a tag
    lead_in: str = ""  # the last word of the prose before a calculation
    alternative: str = ""  # opens a remark that offers another answer
    reason: str = ""  # opens a remark that only backs up the answer

    # The work in a reply
    numbers_left: str = ""  # as in "(left: 4 6)"
    wish: str = ""  # before a calculation that is wished for or supposed
    lack: str = ""  # asks for a number or says that it is missing; the number is its one group
    would: str = ""  # after a calculation that is only supposed
    next_clause: str = ""  # after a result, starts a new thought
    step_letter: str = ""  # the first letter of each of `operators`, `gives` and `to_get`
    gives: str = ""  # between a calculation and its result, with any space before it
    to_get: str = ""  # the same, but only after one of `worded_steps`
    comparison: str = ""  # after a number that is no result, as in "is 4 less than 24"
    # Each {} is a number. In the step, _ is the latest result and ~ takes the less from the more.
    worded_steps: Mapping[str, str] = {}
    worded_step_stem: str = ""
    opening_verb: str = ""  # what a worded step has before its first number


def merged(tables: Sequence[Vocabulary]) -> Vocabulary:
    """One table for all the languages. Each pattern is a group, so it can be part of another."""
    return Vocabulary._make(map(_merged_field, zip(*tables, strict=True)))


def _merged_field(values: tuple[Any, ...]) -> object:
    if isinstance(values[0], str):
        return f"(?:{'|'.join(filter(None, values))})"
    if isinstance(values[0], tuple):
        return tuple(item for items in values for item in items)
    return {word: meaning for words in values for word, meaning in words.items()}

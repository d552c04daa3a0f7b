"""How a route's request is read, and what a refusal tells the page."""

import base64
import io
import json
from dataclasses import dataclass, field

import pytest
from openpyxl import Workbook

from make24 import InputError
from make24.engine.model.errors import at_line
from make24.language import LANGUAGES, choose_with, controls, sentences, speaking
from make24.web.page.controls import labels_of
from make24.web.page.routes import answer, read_request


@dataclass
class File:
    name: str = ""


@dataclass
class Request:
    saved: object = None
    lesson: str | None = None
    place: int = 0
    whole: bool = False
    answers: File = field(default_factory=File)
    worksheet: File | None = None


def test_a_request_is_read_by_the_types_of_its_fields():
    body = {"saved": [1, None], "lesson": "", "place": "3", "worksheet": {"name": "a"}, "more": 1}
    assert read_request(Request, body) == Request([1, None], "", 3, worksheet=File("a"))
    assert read_request(Request, dict.fromkeys(vars(Request()))) == Request()


@pytest.mark.parametrize("body", [{"lesson": 1}, {"place": -1}, {"whole": "no"}])
def test_a_field_of_the_wrong_type_is_refused_by_name(body):
    with pytest.raises(InputError, match=next(iter(body))):
        read_request(Request, body)


def workbook():
    book, file = Workbook(), io.BytesIO()
    for sheet in book.active, book.create_sheet():
        sheet.append(["hand", "answer"])
        sheet.append(["1 2 3 4", "1*2*3*4"])
    book.save(file)
    return {"name": "a.xlsx", "data": base64.b64encode(file.getvalue()).decode()}


REFUSED = [
    ("sheet", {"answers": workbook()}),
    ("hand-column", {"answers": {"text": "colour,answer\nred,1*2*3*4\n"}}),
    ("answer-column", {"answers": {"text": "hand,colour\n1 2 3 4,red\n"}}),
    (
        "encoding",
        {"answers": {"name": "a.csv", "data": base64.b64encode(bytes(range(256))).decode()}},
    ),
]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("control", "body"), REFUSED)
def test_a_refusal_says_which_control_it_is_about(control, body, language):
    reply = json.loads(answer("mark", json.dumps(body), language))
    with speaking(language):
        assert labels_of("teach.marking")[control] in reply["refusal"]
    assert reply["control"] == control


def test_a_file_with_the_name_of_a_control_is_not_about_it():
    reply = json.loads(answer("mark", json.dumps({"answers": {"name": "Encoding"}}), "en"))
    assert '"Encoding"' in reply["refusal"]
    assert reply["control"] == ""


def test_an_error_that_is_reworded_keeps_its_control():
    token = controls.set({"sheet": "--sheet"})
    with pytest.raises(InputError, match="Line 2: Which") as caught:
        try:
            raise InputError(sentences("Which?", choose_with("sheet")))
        except InputError as error:
            raise at_line(2, error) from None
    controls.reset(token)
    assert caught.value.control == "sheet"

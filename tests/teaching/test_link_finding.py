"""Hand-ins are found however they arrive, and a damaged one is named."""

import base64
import json
import quopri
import textwrap
from email.message import EmailMessage
from urllib.parse import quote

import pytest
from handing_in import hand_in

from make24.engine.model.budget import Budget
from make24.teaching.reading.hand_ins import hand_ins_in
from make24.teaching.reading.link_finding import has_hand_ins, link_text
from make24.web.page.routes import handle


def mail(link):
    message = EmailMessage()
    message.set_content(f'<a href="{link.replace("&", "&amp;")}">作业</a>', "html", cte="base64")
    return message.as_string()


WRAPPINGS = {
    "words after it": lambda link: f"{link}\nThanks",
    "lower case": str.lower,
    "escaped twice": lambda link: f"https://a.test/?u={quote(quote(link, safe=''))}&data=05%7C",
    "quoted": lambda link: "\r\n> > ".join(textwrap.wrap(link, 37)),
    "quoted by bars": lambda link: "\n| ".join(textwrap.wrap(link, 50)),
    "in tags": lambda link: '</span><span class="a">'.join(textwrap.wrap(link, 50)),
    "mail source": lambda link: quopri.encodestring(link.encode()).decode(),
    "json": lambda link: json.dumps({"text": link + "\nok"}).replace("=", "\\u003d"),
    "filter": lambda link: f"https://a.test/v3/__{link.replace('#', '*')}__;Iw!!x$",
    "codes": lambda link: quote(link, safe="").replace("%", "-"),
    "shown in part": lambda link: f'<a href="{link}">{link[:70]}…</a>',
    "mail": mail,
}


def found(content):
    notes, text = [], link_text(content.encode())
    assert has_hand_ins(text)
    return [each.attempt.name for each in hand_ins_in(text, notes.append)], notes


@pytest.mark.parametrize("wrap", WRAPPINGS.values(), ids=WRAPPINGS)
def test_a_wrapped_link_is_found(wrap):
    assert found(wrap(hand_in("小明", 1))) == (["小明"], [])


@pytest.mark.parametrize("wrap", WRAPPINGS.values(), ids=WRAPPINGS)
@pytest.mark.parametrize("length", [33, 45, -3])
def test_a_cut_link_is_named(wrap, length):
    names, notes = found(wrap(hand_in("Mei", 1)[:length]))
    assert not names and "cut short" in notes[0]


def test_a_line_may_break_anywhere():
    link = hand_in("Mei", 1)
    for place in range(len(link)):
        assert found(f"{link[:place]}\n> {link[place:]}") == (["Mei"], []), place


def test_a_damaged_link_is_named_by_its_line_and_sender():
    names, [note] = found(f"Ann: {hand_in('Ann', 1)}\n\nBo: {hand_in('Bo', 1)[:-9]}\nbye")
    assert names == ["Ann"] and note.startswith('Line 3 ("Bo:")')


def test_a_later_version_is_not_misread():
    assert "newer" in found(hand_in("Mei", 1).replace("v=1", "v=2"))[1][0]


def test_the_command_and_the_page_mark_each_kind_of_message(cli, shared_data):
    files = [
        each for each in (shared_data.parent / "cases/hand-ins").iterdir() if each.suffix != ".md"
    ]
    assert len(files) >= 8
    for file in files:
        assert cli("grade", str(file)).stdout.startswith("3 of 4 correct"), file.name
        answers = {"name": file.name, "data": base64.b64encode(file.read_bytes()).decode()}
        assert len(handle("mark", {"answers": answers}, Budget())["hand_ins"]) == 2

"""Hand-ins are found however they arrive, and a damaged one is named."""

import base64
import io
import json
import quopri
import random
import textwrap
import zipfile
from email.message import EmailMessage
from urllib.parse import quote

import pytest
from handing_in import hand_in

from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.teaching.reading.hand_ins import hand_ins_in
from make24.teaching.reading.link_finding import has_hand_ins, link_text
from make24.teaching.reading.opening import Reading, open_work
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


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def opened(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with open_work([tmp_path / name], Reading()) as work:
        return [each.attempt.name for each in work.found], work.notes


def on_page(name, content):
    answers = {"name": name, "data": base64.b64encode(content).decode()}
    return handle("mark", {"answers": answers}, Budget())["hand_ins"]


def documents(part):
    links = (hand_in(f"Pupil {number}", 1) for number in range(30))
    each = (zipped({"word/document.xml": link, part: "." * (1 << 20)}) for link in links)
    return zipped({f"{number}.docx": content for number, content in enumerate(each)})


@pytest.mark.parametrize(
    "make",
    [
        lambda: documents("word/styles.xml"),
        lambda: zipped({"chat.txt": "hello\n" * (4 << 20) + hand_in("Mei", 1)}),
    ],
)
def test_too_much_text_is_refused_with_the_limit(tmp_path, make):
    content = make()
    with pytest.raises(InputError, match="20 MB"):
        opened(tmp_path, "a.zip", content)
    with pytest.raises(InputError, match="20 MB"):
        on_page("a.zip", content)


def test_pictures_in_documents_do_not_count(tmp_path):
    content = documents("word/media/image1.png")
    assert len(opened(tmp_path, "a.zip", content)[0]) == len(on_page("a.zip", content)) == 30


def test_a_large_photo_does_not_count(tmp_path):
    link, photo = hand_in("Mei", 1), b"\xff\xd8\xff" + random.Random(0).randbytes(21 << 20)
    message = EmailMessage()
    message.set_content(link)
    message.add_attachment(photo, "image", "jpeg")
    page = f'<html><img src="data:image/jpeg;base64,{base64.b64encode(photo).decode()}">{link}'
    files = {
        "a.zip": zipped({"chat.txt": link, "photo": photo}),
        "a.eml": message.as_bytes(),
        "a.html": page.encode(),
    }
    for name, content in files.items():
        assert opened(tmp_path, name, content) == (["Mei"], [])


def test_a_damaged_document_is_named_and_spoils_no_other(tmp_path):
    content = zipped({"bo.docx": zipped({"a": "b"})[:20], "mei.txt": hand_in("Mei", 1)})
    names, [note] = opened(tmp_path, "a.zip", content)
    assert names == ["Mei"] and "bo.docx" in note


@pytest.mark.parametrize("start", ["&#", "%26%23", "&amp;#"])
def test_a_long_character_code_is_passed_over(start):
    assert found(f"{start}{'1' * 4400}; {hand_in('Mei', 1)}") == (["Mei"], [])


def test_a_long_content_type_keeps_its_boundary():
    head = f'MIME-Version: 1.0\nContent-Type: multipart/mixed; a="{";" * 100_000}"; boundary=b\n'
    assert found(f"{head}\n--b\n{mail(hand_in('Mei', 1))}\n--b--\n") == (["Mei"], [])


def test_notes_on_damaged_links_are_bounded(tmp_path):
    text = "/#result?" * 10_000 + "." * 50 + hand_in("Mei", 1)
    names, notes = opened(tmp_path, "a.txt", text.encode())
    assert names == ["Mei"] and len(notes) == 101 and "first 100" in notes[-1]


def test_a_line_of_chat_before_a_mail_is_not_lost():
    assert found(f"Ann: {hand_in('Ann', 1)}\n{mail(hand_in('Bo', 1))}") == (["Ann", "Bo"], [])

"""What goes home from a class that works on paper."""

import io

import pytest
from pypdf import PdfReader
from teachers import Device

from make24.teaching.paper.printing import pdf


class Class:
    def __init__(self, age="8"):
        self.device = Device()
        self.key = self.device.set_list("Zoe\nAnn\nBob\nCy", name="4B")
        self.lesson = age and self.device.ask("next_lesson", key=self.key, age=age)["lesson"]

    def tick(self, name, do, **more):
        tick = {"do": do, "pupil": self.device.pupil(self.key, name)} | more
        self.device.act(self.key, "tick", of=self.lesson, ticks=[tick])

    def content(self, name):
        return self.device.ask("reports", key=self.key, pupil=self.device.pupil(self.key, name))

    def report(self, name):
        [page] = PdfReader(io.BytesIO(pdf(self.content(name)))).pages
        return " ".join(page.extract_text().split())


@pytest.mark.parametrize(("age", "unmet", "highest"), [("5", "−×÷", 6), ("6", "×÷", 10)])
def test_a_report_keeps_to_the_childs_sheet(age, unmet, highest):
    own = Class(age)
    own.tick("Ann", "wrong", place=1)
    text, home = own.report("Ann"), own.content("Ann")["pages"][0]["home"]
    assert "did not get this one" in text
    assert not [word for word in [*unmet, "(", "bracket", "upport", "Bob"] if word in text]
    for hand in [home["example"], *home["hands"]]:
        assert len(hand["cards"]) == 3 and max(map(int, hand["cards"])) <= highest


def test_a_report_says_no_more_than_is_known():
    own = Class()
    assert "no marks yet" in own.report("Ann") and "no marks yet" in Class("").report("Ann")
    own.tick("Ann", "total", text="2")
    own.tick("Bob", "absent")
    own.device.set_list("Zoe\nAnn\nBob\nCy\nDee", key=own.key)
    assert "2 of 8" in own.report("Ann") and "did not get" not in own.report("Ann")
    assert "Absent" in own.report("Bob") and "No mark" in own.report("Cy")
    assert "just joined" in own.report("Dee") and "No mark" not in own.report("Dee")


def test_harder_work_is_no_fall():
    own = Class()
    own.tick("Ann", "all")
    own.lesson = own.device.ask("next_lesson", key=own.key)["lesson"]
    own.tick("Ann", "total", text="3")
    assert own.content("Ann")["pages"][0]["solved"] == [8, 11]
    assert "moved on to harder" in own.report("Ann")


def test_slips_from_ticks_and_totals():
    own = Class()
    own.tick("Bob", "answer", place=0, text="1+1")
    own.tick("Ann", "total", text="2")
    own.tick("Zoe", "wrong", place=1)
    content = own.device.ask("slips", key=own.key, lesson=own.lesson)
    zoe, ann, bob = content["slips"]
    [ticked], [typed] = zoe["mistakes"], bob["mistakes"]
    assert ticked["hand"] and ticked["right"] and ticked["answer"] == ticked["message"] == ""
    assert typed["answer"] == "1+1" and typed["message"]
    assert (ann["score"], ann["mistakes"]) == ("2 / 8", []) and ann["try"]
    assert "Well done" not in PdfReader(io.BytesIO(pdf(content))).pages[0].extract_text()

"""A simulated term. Beside the books runs a ledger of who really did what.

Every paper carries a serial number in its last answer, by which the ledger knows it again.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from teachers import Device

import make24
from make24.play.sets.attempts import Attempt, Entry, read_result
from make24.play.sets.puzzle_set import read_set

SHEETS = [["1 2 3 4", "6 6 6 6", "1 1 4 6"], ["3 3 8 8", "2 4 8 10", "5 5 9 9"]]
NAMES = {"4A": ["Mia", "Wei Li", "Wei Li", "Anna", "An Na"], "4B": ["Mia", "Bo", "José Peña"]}
SOLUTIONS = {hand: str(make24.solve(hand, rules="classic")) for hands in SHEETS for hand in hands}

classes, places, picks = st.sampled_from(list(NAMES)), st.sampled_from("ab"), st.integers(0, 99)
rights = st.integers(0, 2)


@dataclass
class Child:
    id: str
    name: str
    has_left: bool = False


@dataclass
class Lesson:
    group: str
    hands: list
    link: str

    @property
    def id(self):
        return read_set(self.link).lesson_id


def serial_of(paper):
    return int(re.search(r"9\d{4}", paper.came.texts[-1])[0])


class Term(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.children = {
            group: [Child(f"{group}-{number}", name) for number, name in enumerate(names)]
            for group, names in NAMES.items()
        }
        first = Device()
        self.keys = {group: first.set_list(self.list_of(group), name=group) for group in NAMES}
        self.devices = {"a": first, "b": Device(first.books)}
        self.lessons, self.day = [], date(2027, 1, 4)
        self.ledger = {}  # for each serial number: the child, the lesson and how many were right
        self.given = {"a": set(), "b": set()}  # the serial numbers that each copy must have
        self.sent = []

    def list_of(self, group):
        rows = [f"{c.name},{c.id}" for c in self.children[group] if not c.has_left]
        return "\n".join(["Name,Student ID", *rows])

    def pick(self, lesson, child):
        own = self.lessons[lesson % len(self.lessons)]
        return own, self.children[own.group][child % len(self.children[own.group])]

    def answers(self, lesson, child, right):
        self.ledger[serial := 90_000 + len(self.ledger)] = child, lesson, right
        solved = [SOLUTIONS[hand] if n < right else "" for n, hand in enumerate(lesson.hands[:2])]
        return serial, [*solved, f"{lesson.hands[2].replace(' ', '+')}={serial}"]

    @rule(group=classes, place=places, sheet=st.sampled_from(SHEETS))
    def set_a_sheet(self, group, place, sheet):
        self.day += timedelta(7)
        for device in self.devices.values():
            device.today = str(self.day)
        hands = ",".join(sheet).replace(" ", "+")
        link = self.devices[place].set_hands(self.keys[group], f"hands={hands}")
        self.lessons.append(Lesson(group, sheet, link))

    @precondition(lambda self: self.lessons)
    @rule(
        lesson=picks,
        child=picks,
        right=rights,
        place=places,
        is_open=classes,
        is_plain=st.booleans(),
    )
    def hand_in(self, lesson, child, right, place, is_open, is_plain):
        """It may be late, be her second, or be a classmate's prank with nothing right."""
        lesson, child = self.pick(lesson, child)
        serial, answers = self.answers(lesson, child, right)
        name = child.name.lower().replace("é", "e") if is_plain else child.name
        entries = [Entry(moves=[answer] if answer else []) for answer in answers]
        link = f"#result?{Attempt(read_set(lesson.link), name, entries).link}"
        self.sent.append((serial, link))
        assert not self.devices[place].collect(link, key=self.keys[is_open])["strays"]
        self.given[place].add(serial)

    @precondition(lambda self: self.sent)
    @rule(place=places)
    def paste_the_whole_chat_newest_first(self, place):
        assert not self.devices[place].collect(*(link for _n, link in self.sent[::-1]))["strays"]
        self.given[place] |= {serial for serial, _link in self.sent}

    @precondition(lambda self: self.lessons)
    @rule(lesson=picks, child=picks, place=places)
    def hand_in_with_an_old_link(self, lesson, child, place):
        """Both classes have had these hands, and the link names neither."""
        lesson, child = self.pick(lesson, child)
        device, key = self.devices[place], self.keys[lesson.group]
        alike = [
            each
            for each in self.lessons
            if (each.group, each.hands) == (lesson.group, lesson.hands)
        ]
        if alike != [lesson] or lesson.id not in device.register(key).all_rows:
            return
        serial, answers = self.answers(lesson, child, 2)
        puzzles = replace(read_set(lesson.link), class_id="", lesson_id="")
        link = Attempt(puzzles, child.name, [Entry(moves=[each]) for each in answers]).link
        strays = device.collect(f"#result?{link}")["strays"]
        assert [read_result(each["link"]).name for each in strays] in ([], [child.name])
        self.given[place] |= set() if strays else {serial}

    @precondition(lambda self: self.lessons)
    @rule(
        lesson=picks,
        rows=st.lists(st.tuples(picks, rights), min_size=1, max_size=4),
        place=places,
        has_ids=st.booleans(),
    )
    def add_a_file(self, lesson, rows, place, has_ids):
        lines, serials, device = [], set(), self.devices[place]
        for pick, right in rows:
            own, child = self.pick(lesson, pick)
            serial, answers = self.answers(own, child, right)
            lines.append(",".join([child.name, child.id if has_ids else "", *answers]))
            serials.add(serial)
        if row := device.register(key := self.keys[own.group]).all_rows.get(own.id):
            text = "\n".join([f"Name,Student ID,{','.join(own.hands)}", *lines])
            with suppress(make24.InputError):
                device.ask("enter", key=key, date=row.set.date, answers={"text": text})
                self.given[place] |= serials

    @precondition(lambda self: self.lessons)
    @rule(lesson=picks, place=places)
    def add_the_wrong_file(self, lesson, place):
        own, device = self.pick(lesson, 0)[0], self.devices[place]
        other = next(hands for hands in SHEETS if hands != own.hands)
        text = f"Name,Q1,Q2,Q3\nMia,{','.join(SOLUTIONS[hand] for hand in other)}"
        worksheet, before = {"text": "\n".join(own.hands)}, dict(device.books)
        with pytest.raises(make24.InputError):
            device.ask(
                "enter", key=self.keys[own.group], answers={"text": text}, worksheet=worksheet
            )
        assert device.books == before

    @rule(group=classes, child=picks, change=st.sampled_from(["rename", "leave", "join"]))
    def change_the_list(self, group, child, change):
        """In both copies, since one that knows of one namesake cannot tell that there are two."""
        children = self.children[group]
        child = children[child % len(children)]
        if change == "join":
            children.append(
                Child(f"{group}-{len(children)}", f"Newcomer {'ABCDEFGHIJ'[len(children) % 10]}")
            )
        elif change == "rename":
            child.name = f"{child.name[:20]} {'abcdefghij'[int(child.id[-1])]}"
        elif sum(not each.has_left for each in children) > 2 and child.name != "Wei Li":
            child.has_left = True
        for device in self.devices.values():
            device.set_list(self.list_of(group), self.keys[group])

    @rule(group=classes, place=places, undoes=st.booleans())
    def place_what_waits(self, group, place, undoes):
        device, key = self.devices[place], self.keys[group]
        register = device.register(key)
        for paper in register.waiting()[:1]:
            child = self.ledger[serial_of(paper)][0]
            [pupil] = [p for p in register.pupils() if child.id in p.named.school_ids]
            change = device.act(key, "place", of=paper.id, to=pupil.id)["change"]
            if undoes:
                device.act(key, "undo", of=change["action"])
                assert device.register(key).paper(paper.id).pupil is None

    @rule(place=places)
    def merge(self, place):
        other = "b" if place == "a" else "a"
        for text in list(self.devices[other].books.values()):
            self.devices[place].load(text)
        self.given[place] |= self.given[other]

    @invariant()
    def every_mark_is_the_ledgers_or_waits(self):
        for place, device in self.devices.items():
            assert device.books.keys() == set(self.keys.values())
            found = set()
            for group, key in self.keys.items():
                found |= self.checked_serials(group, device.register(key))
            assert found == self.given[place]

    def checked_serials(self, group, register):
        ids = [pupil.named.school_ids[0] for pupil in register.pupils()]
        assert sorted(ids) == sorted(child.id for child in self.children[group])
        for row in register.rows():
            best = {}
            for paper in row.papers.values():
                child, lesson, right = self.ledger[serial_of(paper)]
                assert (lesson.group, lesson.id) == (group, row.id)
                if paper.pupil:
                    assert paper.pupil.named.school_ids == (child.id,)
                    best[paper.pupil] = max(best.get(paper.pupil, 0), right)
            assert {pupil: paper.correct for pupil, paper in row.counted().items()} == best
        return set(map(serial_of, register.papers.values()))

    def teardown(self):
        for place in "aba":
            self.merge(place)
        first, second = self.devices.values()
        for key in self.keys.values():
            assert first.report(key) == second.report(key)


TestTerm = Term.TestCase
# To shrink a term that fails takes minutes.
TestTerm.settings = settings(max_examples=30, stateful_step_count=30, phases=[Phase.generate])

"""A player's link and file, and merging her with whoever is already there."""

import json
import random
from datetime import date, timedelta
from urllib.parse import quote

import pytest
from conftest import ROOT
from learners import Learner, stored

from make24.engine.analysis.techniques import names
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.notation.qr import qr_code
from make24.play.player.arrival import add_player, arrival_view
from make24.play.player.merging import merge_progress
from make24.play.player.record_views import record_view
from make24.play.player.saved import read_progress
from make24.play.player.transfer import MOST_IDS, Player, file_of, link_of, read_player

TODAY = date(2027, 3, 10)
# These are released formats: every later version must open them.
LINK = (ROOT / "tests/cases/player-1.txt").read_text().strip()
FILE = (ROOT / "tests/cases/player-1.json").read_text()
RECORD = ("score", "logs", "bests", "calendar", "dailies")


def progress(**fields):
    read, damage = read_progress({"version": 4} | fields, Budget())
    assert not damage
    return read


def player(name="", ids=(), passed=(), **items):
    saved = progress(path={"passed": list(passed)}).stored()
    return Player(name, {"progress": saved, "ids": list(ids)} | items)


def after_a_year(seed):
    dice = random.Random(seed)
    last = TODAY - timedelta(dice.randrange(4))
    days = [last - timedelta(back) for back in dice.sample(range(365), 60)]
    runs = {"run": dice.randint(1, 300), "best_run": 300}
    passed = sorted(dice.sample(range(1, 22), dice.randint(1, 20)))

    def counts(keys, most=9999):
        return {str(key): sorted(dice.sample(range(most), 2), reverse=True) for key in keys}

    return progress(
        is_introduced=True,
        score={"rounds": 9000, "solved": dice.randrange(9000), "points": dice.randrange(10**6)},
        totals=counts(["learn", "sets", "races"]),
        techniques=counts(names()),
        counted=counts(f"{dice.getrandbits(28):07x}" for _ in range(100)),
        seen=" ".join(f"{dice.getrandbits(28):07x}" for _ in range(2001)),
        bests={str(level): dice.randint(300, 9999) for level in range(1, 6)},
        days={str(day): [dice.randint(1, 99), dice.randint(99, 99999)] for day in sorted(days)},
        today={"date": str(last), "wins": 5, "done_on": str(last)} | runs,
        daily={"date": str(last), "won_on": str(last), "result": "make24 ★★★★☆ 💡🟩 1:23"} | runs,
        path={"stage": dice.randint(1, 21), "passed": passed, "places": counts(range(1, 22), 3)},
    )


@pytest.mark.parametrize("text", [LINK, FILE])
def test_version_1_opens(text):
    read = read_player(text, Budget())
    found = read.progress(Budget())[0]
    assert (read.name, read.ids, found.path.passed) == ("Mei", ["0123456789ab"], [1, 2, 3])
    assert (found.score.points, found.bests, found.calendar.best_run) == (275, {"1": 612}, 4)


def test_a_year_fits_a_qr_code_and_comes_back_whole():
    year = after_a_year(1)
    ids = [f"{random.Random(seed).getrandbits(48):012x}" for seed in range(MOST_IDS)]
    mei = Player(
        "陳美玲歐陽靜怡", {"progress": year.stored(), "ids": ids, "attempt.a": {"turn": 1}}
    )
    link = link_of(mei, Budget())
    assert qr_code(f"https://mathematics.a-primary-school.example/games/make24/#player?{link}")
    back = read_player(link, Budget()).progress(Budget())[0]
    assert (record_view(back, TODAY), back.path) == (record_view(year, TODAY), year.path)
    assert read_player(file_of(mei, Budget()), Budget()) == mei


@pytest.mark.parametrize(
    "text",
    [
        f"Here it is (https://a.test/#player?{LINK}). Love, Mum",
        f"https://a.test/#player?{LINK} see you",
        "\r\n> ".join(LINK[start : start + 60] for start in range(0, len(LINK), 60)),
        f"https://safe.test/?url={quote(quote(f'https://a.test/#player?{LINK}'))}&data=05",
        LINK.replace("&", "&amp;") + "&utm_source=chat",
        LINK[:50] + "%20\u200b" + LINK[50:] + "。",
        LINK.lower(),
    ],
)
def test_a_link_survives_mail(text):
    assert read_player(text, Budget()) == read_player(LINK, Budget())


def test_what_is_cut_or_altered_is_refused():
    cut = [text[:end] for text in (LINK, FILE.strip()) for end in range(len(text))]
    altered = [
        LINK[:place] + ("B" if LINK[place] == "Q" else "Q") + LINK[place + 1 :]
        for place in range(6, len(LINK))
    ]
    for text in [*cut, *altered, "{}", FILE.replace("275", '"many"'), FILE.replace("275", "NaN")]:
        with pytest.raises(InputError, match="Nothing was changed"):
            read_player(text, Budget())


@pytest.mark.parametrize(
    "text",
    [
        LINK.replace("v=1", "v=2"),
        json.dumps(json.loads(FILE) | {"version": 2}),
        FILE.replace('"version": 4', '"version": 99'),
    ],
)
def test_a_later_version_is_refused(text):
    with pytest.raises(InputError, match="newer version"):
        read_player(text, Budget())


@pytest.mark.parametrize("seed", range(10))
def test_a_merge_takes_nothing_away_and_can_be_repeated(seed):
    one, other = after_a_year(seed), after_a_year(seed + 100)
    merged, back = merge_progress(one, other, TODAY), merge_progress(other, one, TODAY)
    assert all(getattr(merged, name) == getattr(back, name) for name in (*RECORD, "path"))
    for each in (one, other):
        assert merge_progress(merged, each, TODAY) == merged
        assert set(each.path.passed) <= set(merged.path.passed)
        assert all(merged.bests[level] <= best for level, best in each.bests.items())
        assert merged.calendar.best_run >= each.calendar.best_run
    assert merged.score.rounds == 9000
    assert read_progress(json.loads(json.dumps(merged.stored())), Budget()) == (merged, "")


@pytest.mark.parametrize(
    ("one", "other", "joined"),
    [
        (("2027-03-08", 30), ("2027-03-10", 2), 32),
        (("2027-03-09", 30), ("2027-03-10", 5), 31),
        (("2027-03-06", 30), ("2027-03-10", 2), 2),
        (("2027-03-10", 30), ("2031-01-01", 1), 30),
        (("", 0), ("2027-03-10", 2), 2),
    ],
)
def test_runs_of_days_that_meet_are_joined(one, other, joined):
    both = [progress(today={"done_on": day, "run": run}) for day, run in (one, other)]
    assert merge_progress(*both, TODAY).calendar.run_on(TODAY).length == joined


def test_hands_that_were_won_on_two_devices_add_up_once():
    def sent(learner):
        link = link_of(Player("Mei", {"progress": learner.saved}), Budget())
        return read_player(link, Budget()).progress(Budget())[0]

    def take(learner, other):
        own = read_progress(learner.saved, Budget())[0]
        learner.saved = stored(merge_progress(own, sent(other), date(2027, 1, 1)).stored())
        learner.send("open", stage="16")
        return record_view(read_progress(learner.saved, Budget())[0], date(2027, 1, 1))

    tablet, phone = Learner(stage="16"), Learner()
    tablet.play("ww")
    take(phone, tablet)
    phone.play("ww")
    tablet.play("w")
    for one, other in [(tablet, phone), (tablet, phone), (phone, tablet)]:
        view = take(one, other)
        assert (view["totals"]["solved"], view["day"]["wins"], view["day"]["run"]) == (5, 5, 1)


@pytest.mark.parametrize(
    ("residents", "numbers"),
    [
        ([player()], [0]),
        ([player("Bo", passed=[1])], [None]),
        ([player("Bo", passed=[1]), player("mei")], [1]),
        ([player(), player("May", ["m"], [1])], [1]),
        ([player("Mei", ["x"], [1])], [0, None]),
        ([player(passed=[1])], [None, 0]),
        ([player("Mei", ["x"], [1]), player("Mei 2", ["m"], [1])], [1]),
    ],
)
def test_who_she_may_be(residents, numbers):
    view = arrival_view(player("Mei", ["m"], [1]), dict(enumerate(residents)), TODAY, Budget())
    assert [choice["number"] for choice in view["choices"]] == numbers


def test_a_namesake_gets_a_name_of_her_own():
    added = add_player(player("Mei", ["m"]), {0: player("mei")}, None, TODAY, Budget())
    assert (added["name"], added["items"]["ids"]) == ("Mei 2", ["m"])


def test_a_file_adds_sets_and_replaces_no_finished_one():
    done, begun = {"stage": "finished", "turn": 9}, {"stage": "playing", "turn": 20}
    here = player("Mei", **{"attempt.a": done, "attempt.b": begun})
    other = player("May", **{"attempt.a": begun, "attempt.b": done, "attempt.c": begun})
    added = add_player(other, {0: here}, 0, TODAY, Budget())
    assert (added["name"], added["items"]) == ("Mei", {"attempt.b": done, "attempt.c": begun})


def test_a_later_releases_player_is_not_merged_with():
    with pytest.raises(InputError, match="newer version"):
        add_player(player(), {0: Player("A", {"progress": {"version": 9}})}, 0, TODAY, Budget())

"""What a newcomer is shown before Python has loaded is what Python would have said."""

import json
import random

import pytest

from make24.engine.model.budget import Budget
from make24.language import LANGUAGES, speaking
from make24.play.player import guided, learning
from make24.play.player.guided import GuidedAction
from make24.web.site.newcomers import MOST_HANDS, TODAY, for_newcomers
from make24.web.site.precomputed import first_lessons, guide_tree, moves_on


def unpacked(parts):
    values = []
    for part in parts:
        if isinstance(part, list):
            items = [values[place] for place in part[1:]]
            part = items if part[0] is None else dict(zip(values[part[0]], items, strict=True))
        values.append(part)
    return values[-1]


def as_json(value):
    return json.loads(json.dumps(value))


@pytest.fixture(scope="module")
def tables():
    return {language: unpacked(parts) for language, parts in for_newcomers().items()}


def assert_live(node, hand, moves):
    """For this node and all below it."""

    def live(verb, move=None):
        return as_json(guided.act(GuidedAction(verb, move, moves=moves, **hand), Budget()))

    for move in moves_on(node["view"]["board"]):
        child = node["next"][" ".join(map(str, move))]
        kept = moves if child.get("is_refused") else [*moves, move]
        assert child["view"] | {"moves": kept} == live("play", move)
        if kept != moves and child["view"]["board"]["outcome"] == "playing":
            assert_live(child, hand, kept)
            undone = guided.act(GuidedAction("undo", moves=kept, **hand), Budget())
            assert node["after_undo"] | {"moves": moves} == as_json(undone)


@pytest.mark.parametrize("name", ["lesson 0", "lesson 1", "stage 1"])
def test_every_move_of_a_small_guided_hand(name):
    kind, number = name.split()
    hand = {kind: int(number)}
    tree = as_json(guide_tree(GuidedAction(**hand)))
    assert_live(tree, hand, [])
    if kind == "lesson":
        assert unpacked(first_lessons()["en"])["guides"][name] == tree


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_move_of_the_hand_of_four_cards(tables, language):
    with speaking(language):
        assert_live(tables[language]["guides"]["lesson 2"], {"lesson": 2}, [])


def action_of(name):
    verb, *details = name.split()
    if verb == "open":
        return {"do": verb, "stage": details[0], "is_new": "new" in details}
    move = [int(each) if each.isdigit() else each for each in details]
    return {"do": verb, "move": move}


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_any_way_through_the_first_stage(tables, language):
    """Beside a learner whose progress only Python has touched."""
    states, rng, deepest = tables[language]["stage"]["states"], random.Random(1), 0
    for _learner in range(60):
        state, saved, hands = states[0], states[0]["saved"], 0
        for _step in range(40):
            name = rng.choice(list(state["next"]))
            turn = saved.get("lesson", {}).get("turn")
            action = action_of(name) | {"today": TODAY, "turn": turn, "seed": 1 + hands}
            with speaking(language):
                saved, view = as_json(learning.act(saved, action, Budget()))
                _saved, stages = learning.act(saved, {"do": "map", "today": TODAY}, Budget())
            state = states[state["next"][name]]
            turn = {"turn": state["round"]["turn"]}
            assert (state["round"], state["map"]) == (view | turn, as_json(stages))
            ahead = learning.act(state["saved"], {"do": "map", "today": TODAY}, Budget())[0]
            assert as_json(ahead) == saved | {"lesson": saved["lesson"] | turn}
            hands = sum(len(log["hands"]) for log in saved["logs"].values())
        deepest = max(deepest, hands)
    assert deepest == MOST_HANDS

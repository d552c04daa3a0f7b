"""Playing sets and practice rounds, for tests."""

import json

from hypothesis import strategies as st

from make24.engine.model.budget import Budget
from make24.play.player.practice import act
from make24.play.sets import playing as set_play

WEEK_3 = "v=1&hands=1+2+3+4,6+6+6+6,2+5+10:20&title=Week+3&rules=whole"
PAGE = "https://school.example/24/"
junk = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 5) | st.floats() | st.text("12 +é", max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("a", max_size=1), inner),
)


def played(link, *actions, name="Mei"):
    """The last view. An action is a verb, or else a move."""
    saved, view = set_play.act(None, {"link": link, "do": "open"}, Budget())
    for action in ("start", *actions):
        is_verb = isinstance(action, str) and action.isalpha()
        fields = {"do": action} if is_verb else {"do": "play", "move": action}
        sent = {"link": link, "turn": view["turn"], "name": name, "tenths": 50} | fields
        saved, view = set_play.act(json.loads(json.dumps(saved)), sent, Budget())
    return view


def played_hand_in(name, *actions, link=WEEK_3):
    return f"{PAGE}#result?{played(link, *actions, 'finish', name=name)['result']}"


def acted(saved, view=None, **action):
    shown = {"round": view["id"], "turn": view["turn"]} if view else {}
    saved, view = act(saved, {"today": "2027-01-01"} | shown | action, Budget())
    return json.loads(json.dumps(saved)), view

"""A child on the learner's path."""

import json

import make24
from make24.engine.model.budget import Budget
from make24.engine.notation.puzzles import read_puzzle
from make24.play.player import learning


def stored(value):
    return json.loads(json.dumps(value))


class Learner:
    def __init__(self, saved=None, **opening):
        self.saved, self.view, self.today = saved, {"turn": 0}, "2027-01-01"
        self.send("open", **opening)

    def send(self, verb, **fields):
        action = {"do": verb, "turn": self.view["turn"], "today": self.today} | fields
        saved, self.view = learning.act(self.saved, action, Budget())
        self.saved = stored(saved)
        return self.view

    @property
    def puzzle(self):
        fields = self.saved["lesson"]["puzzle"]
        return read_puzzle(fields["numbers"], fields["target"], fields["rules"], fields.get("ops"))

    def play(self, results):
        """A letter for each hand: won, hinted, slipped or missed. Gives the last ending."""
        for result in results:
            if self.view["ending"]:
                self.send("next")
            if result == "h":
                self.send("hint")
            if result == "s":
                self.finish_wrongly()
            if result == "m":
                self.send("skip")
            else:
                self.send("play", move=str(make24.solve(self.puzzle)))
        return self.view["ending"]

    def finish_wrongly(self):
        numbers = self.puzzle.numbers
        sign = "*" if sum(numbers) == self.puzzle.target else "+"
        return self.send("play", move=sign.join(map(str, numbers)))

    def hold(self, cards, target):
        self.saved["lesson"]["puzzle"] |= {"numbers": cards.split(), "target": str(target)}

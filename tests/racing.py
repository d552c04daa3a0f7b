"""A room with its host and players, for tests over HTTP."""

import json

import httpx

HANDS = ["1 2 3 4", "1 1 1 1", "2 5 10 → 20"]


class Race:
    def __init__(self, address, names=("Mei", "=Ben"), **body):
        self.connect(address)
        made = self.client.post("api/rooms", json={"hands": HANDS} | body).json()
        self.code = made["code"]
        self.path, self.host = f"api/rooms/{made['code']}", made["token"]
        self.players = [self.post("players", name=name).json()["token"] for name in names]

    def connect(self, address):
        self.client = httpx.Client(base_url=address, trust_env=False, timeout=30)

    def post(self, route, token="none", **body):
        headers = {"Authorization": f"Bearer {token}"}
        return self.client.post(f"{self.path}/{route}", json=body or None, headers=headers)

    def get(self, token, route=""):
        return self.client.get(self.path + route, headers={"Authorization": f"Bearer {token}"})

    def answer(self, player, question, text):
        return self.post("answers", self.players[player], question=question, answer=text)

    def next(self, **seen):
        return self.post("next", self.host, **seen).json()

    def views(self, token):
        headers = {"Authorization": f"Bearer {token}"}
        with self.client.stream("GET", f"{self.path}/events", headers=headers) as stream:
            for line in stream.iter_lines():
                if line.startswith("data:"):
                    yield json.loads(line.removeprefix("data:"))

"""A teacher's device, as the page's routes see it."""

import json

import httpx
from handing_in import WEEK_1

from make24.engine.model.budget import Budget
from make24.teaching.book.insight import book_report
from make24.teaching.book.register import Register
from make24.teaching.book.stored import read_book_text
from make24.web.page.routes import handle


class Device:
    def __init__(self, books=(), today="2027-01-12"):
        self.books, self.today = dict(books), today

    def ask(self, route, **body):
        sent = {"books": self.books, "today": self.today} | body
        reply = json.loads(json.dumps(handle(route, sent, Budget(60))))
        self.books |= reply.get("books", {})
        return reply

    def set_list(self, text, key="", name="", **more):
        body = {"key": key, "name": name, "given": {"text": text}, "is_seen": True} | more
        return self.ask("class_list", **body)["key"]

    def set_hands(self, key, link):
        return self.ask("set_hands", key=key, link=link)["link"]

    def collect(self, *links, **more):
        return self.ask("collect", text="\n".join(links), **more)

    def act(self, key, do, **action):
        return self.ask("book", key=key, action={"do": do} | action)

    def load(self, text):
        return self.act("", "load", text=text)["key"]

    def lesson(self, key, lesson=""):
        return self.ask("book", key=key, shows="lesson", lesson=lesson)["view"]

    def view(self, key):
        return self.ask("book", key=key)["view"]

    def scores(self, key):
        return {
            each["name"]: [score["text"] for score in each["scores"]]
            for each in self.view(key)["pupils"]
        }

    def pupil(self, key, name):
        return next(own for own, label in self.view(key)["everyone"] if label == name)

    def register(self, key):
        return Register(read_book_text(self.books[key]))

    def report(self, key):
        return book_report(self.register(key))


class Browser(Device):
    """One that talks to a server, and keeps its cookie."""

    def __init__(self, address):
        super().__init__()
        self.address = address
        self.client = httpx.Client(base_url=address, trust_env=False, timeout=60)

    def post(self, route, **body):
        return self.client.post(f"api/page/{route}", json={"today": self.today} | body)

    def ask(self, route, **body):
        return self.post(route, **body).raise_for_status().json()

    def send(self, inbox, link):
        return self.client.post(f"api/inboxes/{inbox}", json={"link": link}).status_code

    def with_class(self, names):
        """It has set one lesson."""
        self.key = self.set_list(names, name="4A")
        self.link = self.set_hands(self.key, WEEK_1)
        self.inbox = self.ask("classes")["inboxes"][self.key]
        return self

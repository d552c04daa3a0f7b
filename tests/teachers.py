"""A teacher's device, as the page's routes see it."""

import base64
import json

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
        return self.act("", "load", text=base64.b64encode(text.encode()).decode())["key"]

    def lesson(self, key, lesson=""):
        return self.ask("book", key=key, shows="lesson", lesson=lesson)["view"]

    def view(self, key):
        return self.ask("book", key=key)["view"]

    def scores(self, key):
        return {each["name"]: each["scores"] for each in self.view(key)["pupils"]}

    def pupil(self, key, name):
        return next(own for own, label in self.view(key)["everyone"] if label == name)

    def register(self, key):
        return Register(read_book_text(self.books[key]))

    def report(self, key):
        return book_report(self.register(key))

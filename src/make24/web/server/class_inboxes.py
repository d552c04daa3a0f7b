"""Hand-ins and races on their way into the books. Many hand-ins at once share one write."""

import asyncio
from datetime import date
from functools import partial
from itertools import accumulate

from starlette.exceptions import HTTPException

from make24.engine.model.errors import InputError
from make24.play.rooms.state import Room
from make24.play.sets.tasks import LearnResult
from make24.teaching.book.inbox import FULL, Delivery, take_hand_ins
from make24.teaching.book.races import take_race
from make24.teaching.reading.hand_ins import HandIn
from make24.web.server.book_store import BookFullError, BookStore
from make24.web.server.data_folder import disk_errors, on_disk
from make24.web.server.teacher_store import ClassInbox, TeacherStore

_MOST_CHARACTERS = 400_000  # of the moves that are marked for one write

_Waiting = tuple[Delivery, asyncio.Future[str]]


class ClassInboxes:
    def __init__(self, teachers: TeacherStore, books: BookStore) -> None:
        self._teachers, self._books = teachers, books
        self._waiting: dict[ClassInbox, list[_Waiting]] = {}
        self._writers: set[asyncio.Task[None]] = set()

    async def take(self, inbox: ClassInbox, delivery: Delivery) -> str:
        """Why the book did not take it. Otherwise it is on the disk when this returns."""
        if inbox not in self._waiting:
            self._waiting[inbox] = []
            self._writers.add(writer := asyncio.create_task(self._write_all(inbox)))
            writer.add_done_callback(self._writers.discard)
        outcome: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._waiting[inbox].append((delivery, outcome))
        return await asyncio.shield(outcome)

    async def _write_all(self, inbox: ClassInbox) -> None:
        waiting = self._waiting[inbox]
        while waiting:
            # The short ones go first, so that junk holds up no true hand-in for long.
            waiting.sort(key=_size)
            count = sum(size <= _MOST_CHARACTERS for size in accumulate(map(_size, waiting))) or 1
            batch, waiting[:] = waiting[:count], waiting[count:]
            try:
                refused = await asyncio.to_thread(self._write, inbox, [each[0] for each in batch])
            except Exception as error:  # each request that waits must hear of it
                for _delivery, outcome in batch:
                    outcome.set_exception(error)
            else:
                for delivery, outcome in batch:
                    outcome.set_result(refused.get(delivery.hand_in.link, ""))
        del self._waiting[inbox]

    def _write(self, inbox: ClassInbox, deliveries: list[Delivery]) -> dict[str, str]:
        day, makes_lessons = str(date.today()), inbox.makes_lessons
        work = partial(take_hand_ins, deliveries=deliveries, day=day, makes_lessons=makes_lessons)
        try:
            with disk_errors():
                return self._books.change(inbox.place, work)
        except BookFullError:
            return dict.fromkeys((each.hand_in.link for each in deliveries), FULL)
        except InputError as error:  # the book is damaged, which is no fault of the link's
            raise HTTPException(507, str(error)) from None

    async def take_race(self, code: str, race: str, room: Room) -> None:
        if inbox := await on_disk(self._teachers.inbox, code):
            others = self._books.other_classes(inbox.place)
            work = partial(take_race, race=race, room=room, others=others)
            try:
                with disk_errors():
                    await asyncio.to_thread(self._books.change, inbox.place, work)
            except InputError as error:  # the book is damaged or full
                raise HTTPException(507, str(error)) from None


def _size(waiting: _Waiting) -> int:
    return characters_of(waiting[0].hand_in)


def characters_of(hand_in: HandIn) -> int:
    if isinstance(hand_in.attempt, LearnResult):
        return 0
    return sum(len(move) for entry in hand_in.attempt.entries for move in entry.moves)

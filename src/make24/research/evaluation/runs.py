"""Harnesses write some samples twice, and some runs end early."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from make24.engine.model.errors import printable_text
from make24.grading.columns.answer_files import AnswerFiles
from make24.grading.tables.reading import Record
from make24.language import _


def _are_lm_evals(files: AnswerFiles) -> bool:
    return any({"doc_id", "filter"} <= record.row.keys() for record in files.first)


def model_folders(files: AnswerFiles) -> dict[str, str]:
    """Each file's model, if they are of several. lm-eval names it only in the file's folder."""
    folders = {name: Path(name).resolve().parent.name for name in files.names}
    return folders if _are_lm_evals(files) and len(set(folders.values())) > 1 else {}


class Runs:
    def __init__(self, files: AnswerFiles) -> None:
        self._files = files
        self.repeated = 0  # rows that were passed over
        self._finished = defaultdict[str, set[object]](set)  # the samples of each Inspect task
        self._failed: dict[tuple[str, object], Record] = {}

    def records(self) -> Iterator[Record]:
        """Each sample once."""
        if self._files.logs:
            return self._of_inspect()
        return self._of_lm_eval() if _are_lm_evals(self._files) else self._files.records()

    def _of_inspect(self) -> Iterator[Record]:
        """A retry has the finished samples of its run again, and new tries at the others."""
        for record in self._files.records():
            log = self._files.logs.get(record.label or self._files.names[0])
            if log is None:
                yield record
                continue
            sample = str(record.row.get("id")), record.row.get("epoch")
            if sample in self._finished[log.task]:
                self.repeated += 1
                continue
            self.repeated += self._failed.pop((log.task, sample), None) is not None
            if record.row.get("error"):
                self._failed[log.task, sample] = record
            else:
                self._finished[log.task].add(sample)
                yield record
        yield from self._failed.values()

    def _of_lm_eval(self) -> Iterator[Record]:
        """It writes every sample again for each of the task's filters."""
        firsts: dict[str, object] = {}
        for record in self._files.records():
            own = record.row.get("filter")
            if own is None or own == firsts.setdefault(record.label, own):
                yield record
            else:
                self.repeated += 1

    @property
    def count(self) -> int:
        """Of Inspect's runs, each with its retries."""
        return len({log.task for log in self._files.logs.values()})

    def incomplete(self) -> list[str]:
        """Once the records have been taken, a sentence for each run that no retry has finished."""
        logs = self._files.logs
        whole = {log.task for log in logs.values() if log.status == "success"}
        by_age = sorted(logs.items(), key=lambda item: item[1].created)
        latest = {log.task: (name, log) for name, log in by_age if log.task not in whole}
        message = _("The run in {name} is incomplete: {count} of its {planned} samples finished.")
        return [
            message.format(
                name=printable_text(Path(name).name),
                count=len(self._finished[task]),
                planned=log.planned or "?",
            )
            for task, (name, log) in latest.items()
        ]

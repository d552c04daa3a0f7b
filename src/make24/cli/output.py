"""Results go to standard output, and messages to standard error."""

from enum import IntEnum

import click


class Status(IntEnum):
    DONE = 0
    NO = 1  # impossible, or wrong
    BAD_INPUT = 2
    UNKNOWN = 3
    INTERRUPTED = 130


def say(message: str) -> None:
    click.echo(message, err=True)


def print_json(report: object) -> None:
    import json

    click.echo(json.dumps(report))

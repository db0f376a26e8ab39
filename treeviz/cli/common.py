"""What several commands take and do."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from treeviz.analysis.trace import criterion_named
from treeviz.cart import watching
from treeviz.datasets import Dataset

Command = Callable[..., Any]


class Criterion(click.Choice):  # type: ignore[type-arg]  # click before 8.2 takes none
    """One of some criteria, by any name that it has."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return str(super().convert(criterion_named(value), param, ctx))


ROW = {"type": click.IntRange(0), "metavar": "ROW"}
READING: dict[str, dict[str, Any]] = {  # the corrections of `read_table`
    "target": {"metavar": "COLUMN", "help": "The column to predict. Default: the last."},
    "task": {"type": click.Choice(["classes", "regression"], case_sensitive=False)},
    "sheet": {"metavar": "NAME", "help": "The sheet of a workbook."},
    "encoding": {"metavar": "NAME", "help": "Such as utf-8 or cp1250."},
    "separator": {"metavar": "SIGN", "help": "The sign between cells, or its name, such as tab."},
    "decimal": {"metavar": "SIGN", "help": "The decimal mark: point or comma."},
    "header": ROW | {"help": "The row that names the columns; 0 if there is none."},
    "first_row": ROW | {"help": "The first row of data."},
    "last_row": ROW | {"help": "The last row of data."},
    "type": {"metavar": "COLUMN=TYPE", "multiple": True, "help": "Such as zip=text."},
    "use": {"metavar": "COLUMN", "multiple": True, "help": "Keep a column as a feature."},
    "leave_out": {"metavar": "COLUMN", "multiple": True, "help": "Leave a column out."},
}


def with_options(options: dict[str, dict[str, Any]]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for name, about in reversed(options.items()):
            command = click.option(_flag(name), **about)(command)
        return command

    return decorate


def given(options: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """Of the options with these names, those that the user typed."""
    return {name: options[name] for name in names if options[name] not in (None, ())}


def refuse_reading(options: dict[str, Any]) -> None:
    """For a command that has no file to read."""
    if stray := list(given(options, READING)):
        raise click.UsageError(f"{_flag(stray[0])} is for a file given with --data.")


def read(file: str, options: dict[str, Any], heading: str = "") -> Dataset:
    """The file's table, as the READING options have it. Its notices go to standard error."""
    from treeviz.datasets.reader import read_table  # pandas is slow to import

    data = read_table(file, **_corrections(given(options, READING)))
    for notice in data.notices:
        click.echo(heading + notice, err=True)
    return data


def _corrections(asked: dict[str, Any]) -> dict[str, Any]:
    """READING options as the arguments of `read_table`."""
    from treeviz.datasets.reader import MARKS, SEPARATORS

    for name, signs in ("separator", SEPARATORS), ("decimal", MARKS):
        if name in asked:
            by_word = {word: sign for sign, word in signs.items()} | {r"\t": "\t"}
            asked[name] = by_word.get(asked[name].lower(), asked[name])
    types = [item.rpartition("=") for item in asked.pop("type", ())]
    if not all(column for column, _, _ in types):
        raise click.UsageError("--type takes a column and its type, such as zip=text.")
    kinds = {column: kind.strip().lower() for column, _, kind in types}
    use = dict.fromkeys(asked.pop("use", ()), True)
    use |= dict.fromkeys(asked.pop("leave_out", ()), False)
    return asked | {"types": kinds, "use": use}


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


@contextmanager
def progress() -> Iterator[None]:
    """On a terminal, count the seconds while trees grow."""
    start, line = time.monotonic(), ""

    def tick() -> None:
        nonlocal line
        seconds = int(time.monotonic() - start)
        if seconds and line != (new := f"\rGrowing… {seconds} s") and sys.stderr.isatty():
            click.echo(line := new, nl=False, err=True)

    try:
        with watching(tick):
            yield
    finally:
        if line:
            click.echo(f"\r{' ' * len(line)}\r", nl=False, err=True)

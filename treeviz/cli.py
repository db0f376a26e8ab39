"""The `treeviz` command: serve the app, print a table's rules, export a lesson, or set homework."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from treeviz import files
from treeviz.analysis import score
from treeviz.analysis.trace import criterion_named
from treeviz.cart import CRITERIA, Limits, Table, fit, prune, watching
from treeviz.cart.pruning import check_alpha
from treeviz.datasets import TITLES, Dataset
from treeviz.export import Standalone
from treeviz.figures.metric import Metric
from treeviz.lessons import OPTIONS, PAGES
from treeviz.lessons.common.data import DATA
from treeviz.lessons.common.growing import MOST_DEPTH
from treeviz.lessons.common.options import Choice, Switch
from treeviz.lessons.grow import why_stopped
from treeviz.practice import worksheets
from treeviz.practice.worksheets import LONGEST_TITLE, MAKER, Homework, paper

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
LIMITS: dict[str, dict[str, Any]] = {  # the settings of `fit`
    "criterion": {
        "type": Criterion(CRITERIA),
        "help": "Default: gini, or squared_error (also called variance) for a regression.",
    },
    **{
        name: {"type": click.IntRange(least), "metavar": "N", "help": about}
        for name, least, about in [
            ("max_depth", 0, f"Default: {MOST_DEPTH}."),
            ("max_leaf_nodes", 1, "Default: no limit."),
            ("min_samples_split", 2, "The fewest rows that may be split. Default: 2."),
            ("min_samples_leaf", 1, "The fewest rows in a leaf. Default: 1."),
        ]
    },
}
SAVED = {name: page for name, page in PAGES.items() if not page[0].work}
SETTINGS: dict[str, dict[str, Any]] = {
    name: {
        "is_flag": isinstance(option, Switch),
        "default": None,
        "help": (option.help or f"{option.label}.")
        + (f" One of: {', '.join(option.choices)}." if isinstance(option, Choice) else ""),
    }
    for name, option in OPTIONS.items()
    if option != DATA and any(option in each.options for page in SAVED.values() for each in page)
}


def with_options(options: dict[str, dict[str, Any]]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for name, about in reversed(options.items()):
            command = click.option(f"--{name.replace('_', '-')}", **about)(command)
        return command

    return decorate


def _given(options: dict[str, Any], names: dict[str, Any]) -> dict[str, Any]:
    return {name: options[name] for name in names if options[name] not in (None, ())}


def _read(file: str, given: dict[str, Any]) -> Dataset:
    from treeviz.datasets.reader import MARKS, SEPARATORS, read_table  # pandas is slow to import

    for name, signs in ("separator", SEPARATORS), ("decimal", MARKS):
        if name in given:
            by_word = {word: sign for sign, word in signs.items()} | {r"\t": "\t"}
            given[name] = by_word.get(given[name].lower(), given[name])
    types = [item.rpartition("=") for item in given.pop("type", ())]
    if not all(column for column, _, _ in types):
        raise click.UsageError("--type takes a column and its type, such as zip=text.")
    use = dict.fromkeys(given.pop("use", ()), True) | dict.fromkeys(
        given.pop("leave_out", ()), False
    )
    kinds = {column: kind.strip().lower() for column, _, kind in types}
    data = read_table(file, types=kinds, use=use, **given)
    for notice in data.notices:
        click.echo(notice, err=True)
    return data


def _limits(table: Table, given: dict[str, Any]) -> Limits:
    regression = table.classes is None
    limits = replace(Limits("squared_error" if regression else "gini", MOST_DEPTH), **given)
    if limits.regression != regression:
        read, needed = ("numbers", "classes") if regression else ("classes", "regression")
        raise click.UsageError(
            f"--criterion {limits.criterion} is for {needed}, but “{table.target}” was read as "
            f"{read}. Leave --criterion out, or add --task {needed}."
        )
    return limits


@contextmanager
def _progress() -> Iterator[None]:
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


@click.group(invoke_without_command=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 serves your network.")
@click.option("--port", type=click.IntRange(1, 65535), help="Default: 8501, or the next free one.")
@click.pass_context
def treeviz(context: click.Context, host: str, port: int | None) -> None:
    """Watch decision trees grow and overfit. With no command, serve the app."""
    if context.invoked_subcommand is None:
        from treeviz.ui.server import serve  # Streamlit takes a while to import

        serve(host, port)


@treeviz.command()
@click.argument("file")
@with_options(READING)
@with_options(LIMITS)
@click.option("--ccp-alpha", default=0.0, metavar="ALPHA", help="Prune at this price of a leaf.")
def rules(file: str, ccp_alpha: float, **options: Any) -> None:
    """Print the rules and the training score of a tree grown on FILE."""
    check_alpha(ccp_alpha)
    table = _read(file, _given(options, READING)).table
    metric, limits = Metric.of(table), _limits(table, _given(options, LIMITS))
    with _progress():
        grown = fit(table, limits)
        tree = prune(grown, ccp_alpha)
        text = tree.rules()
    if grown.n_leaves == 1:
        click.echo(f"The tree is a single leaf. {why_stopped(grown, table, limits)}", err=True)
    elif tree.n_leaves == 1:
        click.echo("Pruning left a single leaf. Try a smaller --ccp-alpha.", err=True)
    elif options["max_depth"] is None and grown.impurity[grown.node_depth == MOST_DEPTH].any():
        click.echo(f"Growth was stopped at depth {MOST_DEPTH}. Set --max-depth to go on.", err=True)
    training = score(table, tree.values_of(table.X))
    click.echo(f"{text}\n\nTraining {metric.name}: {metric.tell(training, len(table))}")


@treeviz.command(epilog=f"LESSON is one of: {', '.join(SAVED)}.")
@click.argument("lesson", type=click.Choice(list(PAGES), case_sensitive=False), metavar="LESSON")
@click.option("-o", "--output", required=True, metavar="FILE.html")
@click.option("--data", metavar="NAME_OR_FILE", help=f"A table's file, or: {', '.join(TITLES)}.")
@with_options(READING)
@click.option("--at", type=click.IntRange(0), metavar="N", help="The slider's opening notch.")
@with_options(SETTINGS)
def export(lesson: str, output: str, data: str | None, at: int | None, **options: Any) -> None:
    """Save LESSON as one HTML file that needs no Python and no network."""
    files.checked(output, data or "")
    reading = _given(options, READING)
    source: Dataset | str | None = data and data.lower()
    if data and source not in TITLES:
        source = _read(data, reading)
    elif reading:
        flag = next(iter(reading)).replace("_", "-")
        raise click.UsageError(f"--{flag} is for a file given with --data.")
    with _progress():
        page = Standalone.of(lesson, source, at, _given(options, SETTINGS))
    page.save(output)
    if isinstance(source, Dataset):
        click.echo(f"{output} contains rows of {data}.", err=True)


@treeviz.command()
@click.option(
    "--students", type=int, required=True, metavar="N", help=f"Up to {worksheets.MOST_STUDENTS}."
)
@click.option(
    "--seed", type=click.IntRange(0), metavar="S", help="Keep it secret. Default: a random one."
)
@click.option(
    "--criterion",
    type=Criterion(worksheets.CRITERIA),
    help="Default: gini. squared_error, also called variance, sets a regression.",
)
@click.option("--kind", type=click.Choice(worksheets.KINDS, False), help="Default: numbers.")
@click.option("--title", help=f"Such as “Week 3”, in up to {LONGEST_TITLE} characters.")
@click.option("-o", "--output", required=True, metavar="FOLDER")
def worksheet(output: str, **options: Any) -> None:
    """Write homework with a different table for each student, its key and its answers."""
    folder, homework = Path(output).expanduser(), Homework(**_given(options, options))
    earlier = files.saved_in(folder, MAKER)
    if earlier and options["seed"] is None:
        raise click.UsageError(
            f"{output} already holds a set. To add a latecomer, run the command on the last page "
            "of its key, with more students. To set new homework, choose another folder."
        )
    with _progress():
        contents = homework.files()
    replaced = _replaced(folder, earlier, contents)
    files.save_folder(output, contents, MAKER)
    click.echo(f"Hand out {folder / 'sheets.html'}, and keep key.html and answers.csv.")
    click.echo(f"This makes them again: {homework.command}")
    if replaced:
        click.echo(f"They replace another set. To get that back, run {replaced}", err=True)
    if homework.warning:
        click.echo(homework.warning, err=True)


def _replaced(folder: Path, earlier: list[str], contents: dict[str, str]) -> str:
    """What makes the folder's set again, unless the new one has the same tables."""
    texts = {name: (folder / name).read_text("utf-8", "replace") for name in earlier}
    tables = [name for name in texts if name.startswith("tables/") and name in contents]
    if not texts or (tables and all(texts[name] == contents[name] for name in tables)):
        return ""
    return paper.command_in(texts.get("key.html", "")) or "the command on its key’s last page."


def main() -> None:
    """Run the command. Whatever is wrong with the input is one line on standard error."""
    for stream in sys.stdout, sys.stderr:
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        treeviz(standalone_mode=False)
    except click.Abort:
        sys.exit(130)
    except (click.ClickException, ValueError, OSError) as error:
        message = error.format_message() if isinstance(error, click.ClickException) else str(error)
        sys.exit(f"treeviz: {' '.join(message.split())}")

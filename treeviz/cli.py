"""The `treeviz` command: serve the app, print a table's rules, or export a lesson."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from treeviz.analysis import score
from treeviz.cart import Limits, fit
from treeviz.datasets import TITLES, Dataset
from treeviz.datasets.reader import read_table
from treeviz.figures.curves import Metric
from treeviz.lessons import LESSONS
from treeviz.lessons.grow import why_stopped
from treeviz.lessons.settings import OPTIONS
from treeviz.shown import Shown

Command = Callable[..., Any]


def table_options(command: Command) -> Command:
    options = [
        click.option(
            "--target", metavar="COLUMN", help="The column to predict. Default: the last."
        ),
        click.option("--sheet", metavar="NAME", help="The sheet of a workbook."),
        click.option("--task", type=click.Choice(["classes", "regression"], case_sensitive=False)),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def setting_options(command: Command) -> Command:
    for name, setting in reversed(OPTIONS.items()):
        if name != "data":
            about = setting.help or f"{setting.label}."
            about += f" One of: {', '.join(setting.choices)}." if setting.choices else ""
            flag = f"--{name.replace('_', '-')}"
            command = click.option(flag, is_flag=setting.kind is bool, default=None, help=about)(
                command
            )
    return command


def _read(file: str, target: str | None, sheet: str | None, task: Any) -> Dataset:
    data = read_table(file, target, sheet=sheet, task=task)
    for notice in data.notices:
        click.echo(notice, err=True)
    return data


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
@table_options
@click.option("--max-depth", type=click.IntRange(0), metavar="N")
def rules(file: str, max_depth: int | None, **reading: Any) -> None:
    """Print the rules and the training score of a tree grown on FILE."""
    table = _read(file, **reading).table
    metric = Metric.of(table)
    limits = Limits("squared_error" if metric.regression else "gini", max_depth)
    tree = fit(table, limits)
    if tree.n_leaves == 1:
        click.echo(f"The tree is a single leaf. {why_stopped(tree, limits)}", err=True)
    training = score(table, tree.values_of(table.X))
    click.echo(f"{tree.rules()}\n\nTraining {metric.name}: {metric.tell(training, len(table))}")


@treeviz.command()
@click.argument("lesson", type=click.Choice(list(LESSONS), case_sensitive=False), metavar="LESSON")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), metavar="FILE.html")
@click.option("--data", metavar="NAME_OR_FILE", help=f"A table's file, or: {', '.join(TITLES)}.")
@table_options
@click.option("--at", type=click.IntRange(0), metavar="N", help="The slider's opening notch.")
@setting_options
def export(lesson: str, output: Path, data: str | None, at: int | None, **options: Any) -> None:
    """Save LESSON as one HTML file that needs no Python and no network.

    LESSON is grow, split, read, overfit, prune or limits.
    """
    reading = {name: options.pop(name) for name in ("target", "sheet", "task")}
    settings = {name: value for name, value in options.items() if value not in (None, False)}
    source: Dataset | str | None = data and data.lower()
    if data and source not in TITLES:
        if output.exists() and Path(data).exists() and output.samefile(data):
            raise click.UsageError("The output would overwrite the table. Choose another name.")
        source = _read(data, **reading)
        click.echo(f"{output} will contain rows of {data}.", err=True)
    elif any(reading.values()):
        raise click.UsageError("--target, --sheet and --task are for a file given with --data.")
    Shown.of(lesson, source, at, settings).save(output)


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

"""`treeviz export`: a lesson as one file."""

from typing import Any

import click

from treeviz import files
from treeviz.cli.common import READING, given, progress, read, with_options
from treeviz.datasets import TITLES, Dataset
from treeviz.export import Standalone
from treeviz.lessons import OPTIONS, PAGES
from treeviz.lessons.common.data import DATA
from treeviz.lessons.common.options import Choice, Switch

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


@click.command(epilog=f"LESSON is one of: {', '.join(SAVED)}.")
@click.argument("lesson", type=click.Choice(list(PAGES), case_sensitive=False), metavar="LESSON")
@click.option("-o", "--output", required=True, metavar="FILE.html")
@click.option("--data", metavar="NAME_OR_FILE", help=f"A table's file, or: {', '.join(TITLES)}.")
@with_options(READING)
@click.option("--at", type=click.IntRange(0), metavar="N", help="The slider's opening notch.")
@with_options(SETTINGS)
def export(lesson: str, output: str, data: str | None, at: int | None, **options: Any) -> None:
    """Save LESSON as one HTML file that needs no Python and no network."""
    files.checked(output, data or "")
    reading = given(options, READING)
    source: Dataset | str | None = data and data.lower()
    if data and source not in TITLES:
        source = read(data, reading)
    elif reading:
        flag = next(iter(reading)).replace("_", "-")
        raise click.UsageError(f"--{flag} is for a file given with --data.")
    with progress():
        page = Standalone.of(lesson, source, at, given(options, SETTINGS))
    page.save(output)
    if isinstance(source, Dataset):
        click.echo(f"{output} contains rows of {data}.", err=True)

"""`treeviz export`: a lesson as one file."""

from typing import Any

import click

from treeviz import files
from treeviz.cli.common import READING, given, progress, read, refuse_reading, with_options
from treeviz.datasets import TITLES, Dataset
from treeviz.export import Standalone
from treeviz.lessons import OPTIONS, PAGES
from treeviz.lessons.common.data import DATA
from treeviz.lessons.common.options import Choice, Switch
from treeviz.lessons.common.settings import Option


def _about(option: Option[Any]) -> dict[str, Any]:
    """A lesson's option, as click takes one."""
    help = option.help or f"{option.label}."
    if isinstance(option, Choice):
        help += f" One of: {', '.join(option.choices)}."
    return {"is_flag": isinstance(option, Switch), "default": None, "help": help}


SAVED = {name: page for name, page in PAGES.items() if not page[0].work}  # which need no Python
TAKEN = {option for page in SAVED.values() for lesson in page for option in lesson.options} - {DATA}
SETTINGS = {name: _about(option) for name, option in OPTIONS.items() if option in TAKEN}


@click.command(epilog=f"LESSON is one of: {', '.join(SAVED)}.")
@click.argument("lesson", type=click.Choice(list(PAGES), case_sensitive=False), metavar="LESSON")
@click.option("-o", "--output", required=True, metavar="FILE.html")
@click.option("--data", metavar="NAME_OR_FILE", help=f"A table's file, or: {', '.join(TITLES)}.")
@with_options(READING)
@click.option("--at", type=click.IntRange(0), metavar="N", help="The slider's opening position.")
@with_options(SETTINGS)
def export(lesson: str, output: str, data: str | None, at: int | None, **options: Any) -> None:
    """Save LESSON as one HTML file that needs no Python and no network."""
    files.check_target(output, data or "")
    source: Dataset | str | None = data.lower() if data else None
    if data and source not in TITLES:
        source = read(data, options)
    else:
        refuse_reading(options)
    with progress():
        page = Standalone.of(lesson, source, at, given(options, SETTINGS))
    page.save(output)
    if isinstance(source, Dataset):
        click.echo(f"{output} contains rows of {data}.", err=True)

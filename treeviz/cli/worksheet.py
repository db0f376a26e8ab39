"""`treeviz worksheet`: a set of homework."""

from pathlib import Path
from typing import Any

import click

from treeviz import files
from treeviz.cli.common import Criterion, given, progress
from treeviz.practice import worksheets
from treeviz.practice.worksheets import LONGEST_TITLE, MAKER, Homework, paper


@click.command()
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
    folder, homework = Path(output).expanduser(), Homework(**given(options, options.keys()))
    earlier = files.saved_in(folder, MAKER)
    if earlier and options["seed"] is None:
        raise click.UsageError(
            f"{output} already holds a set. To add a latecomer, run the command on the last page "
            "of its key, with more students. To set new homework, choose another folder."
        )
    with progress():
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

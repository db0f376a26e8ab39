"""`treeviz site`: the whole app as a folder for any static host."""

import shlex
from functools import partial
from pathlib import Path
from typing import Any

import click

from treeviz import files
from treeviz.cli.common import READING, read, refuse_reading, with_options
from treeviz.datasets import Dataset

MAKER = "site"


class PerFile(click.Command):
    """Reads its options again for each --data: those before the first, and those that follow it."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        stretches: list[list[str]] = [[]]
        for word in args:
            if word.partition("=")[0] == "--data":
                stretches.append([])
            stretches[-1].append(word)
        rest = super().parse_args(ctx, args)
        shared, *own = stretches
        options = [param for param in self.params if param.name != "folder"]
        again = partial(
            click.Command(self.name, params=options).make_context, allow_extra_args=True
        )
        ctx.obj = [again(self.name, shared + words).params for words in own]
        return rest


@click.command(cls=PerFile)
@click.argument("folder")
@click.option(
    "--data",
    metavar="FILE",
    help="Build a table in. Its rows become public. Repeat it for more tables: the options below "
    "are for the FILE before them or, if they come first, for all.",
)
@with_options(READING)
@click.pass_obj
def site(each_file: list[dict[str, Any]], /, folder: str, data: str | None, **options: Any) -> None:
    """Write the app as a static site, in which Python runs in each student's browser."""
    from treeviz.site import builder, runtime, tables  # no other command needs them

    place = Path(folder).expanduser()
    _check_folder(place, folder)
    if data is None:
        refuse_reading(options)
    own = tables.named(map(_table, each_file))
    tell = partial(click.echo, err=True)
    contents = builder.contents(own, *(runtime.fetched(each, tell) for each in runtime.DOWNLOADS))
    files.save_folder(place, contents, MAKER)

    size = sum(map(len, contents.values())) / 1e6
    click.echo(f"Wrote {folder} ({size:.0f} MB). Copy it to any static host. To try it first, run")
    click.echo(f"  python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(place))}")
    for name, table in own.items():
        click.echo(_made_public(name, table), err=True)


def _check_folder(place: Path, as_typed: str) -> None:
    """It must be new, or empty, or an earlier site."""
    if not place.exists() or files.saved_in(place, MAKER):
        return
    if not place.is_dir():
        raise click.UsageError(f"{as_typed} is a file. Choose a new or an empty folder.")
    if strangers := sorted(place.iterdir()):
        raise click.UsageError(
            f"{as_typed} holds {strangers[0].name}, and is no site that this command made. "
            f"Choose a new or an empty folder, such as {place / 'trees'}."
        )


def _made_public(name: str, data: Dataset) -> str:
    table = data.table
    columns = ", ".join([*(feature.label for feature in table.features), table.target])
    return (
        f"{data.name} is at ?data={name}, predicting “{table.target}”. Its {len(table):,} rows "
        f"become public: anyone who can open the site can read {columns}."
    )


def _table(options: dict[str, Any]) -> Dataset:
    heading = f"{options['data']}: "
    try:
        return read(options["data"], options, heading)
    except ValueError as error:
        raise ValueError(f"{heading}{error}") from None

"""The `treeviz` command, which serves the app. Each of its other commands has a file here."""

import sys

import click

from treeviz.cli import export, rules, site, worksheet


@click.group(
    invoke_without_command=True,
    commands=[export.export, rules.rules, site.site, worksheet.worksheet],
)
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 serves your network.")
@click.option("--port", type=click.IntRange(1, 65535), help="Default: 8501, or the next free one.")
@click.pass_context
def treeviz(context: click.Context, host: str, port: int | None) -> None:
    """Watch decision trees grow and overfit. With no command, serve the app."""
    if context.invoked_subcommand is None:
        from treeviz.ui.server import serve  # Streamlit takes a while to import

        serve(host, port)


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

"""`treeviz rules`: a tree as text."""

from dataclasses import replace
from typing import Any

import click

from treeviz.analysis import score
from treeviz.cart import CRITERIA, Limits, Table, fit, prune
from treeviz.cart.pruning import check_alpha
from treeviz.cli.common import READING, Criterion, given, progress, read, with_options
from treeviz.figures.metric import Metric
from treeviz.lessons.common.growing import MOST_DEPTH
from treeviz.lessons.grow.story import why_stopped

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


@click.command()
@click.argument("file")
@with_options(READING)
@with_options(LIMITS)
@click.option("--ccp-alpha", default=0.0, metavar="ALPHA", help="Prune at this price of a leaf.")
def rules(file: str, ccp_alpha: float, **options: Any) -> None:
    """Print the rules and the training score of a tree grown on FILE."""
    check_alpha(ccp_alpha)
    table = read(file, options).table
    metric, limits = Metric.of(table), _limits(table, given(options, LIMITS))
    with progress():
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


def _limits(table: Table, asked: dict[str, Any]) -> Limits:
    regression = table.classes is None
    limits = replace(Limits("squared_error" if regression else "gini", MOST_DEPTH), **asked)
    if limits.regression != regression:
        taken, needed = ("numbers", "classes") if regression else ("classes", "regression")
        raise click.UsageError(
            f"--criterion {limits.criterion} is for {needed}, but “{table.target}” was read as "
            f"{taken}. Leave --criterion out, or add --task {needed}."
        )
    return limits

"""Boosting's three pictures: a tree and its residuals, the sum so far, and the losses."""

from .losses import loss_curves
from .residuals import Fit, leaf_tips, residual_chart
from .swarms import MOST_POINTS, short
from .totals import sum_chart

__all__ = ["MOST_POINTS", "Fit", "leaf_tips", "loss_curves", "residual_chart", "short", "sum_chart"]

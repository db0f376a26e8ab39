"""From whatever a user passes as X and y to a `Table` of floats. Nothing here knows of trees."""

from .categories import UNSEEN
from .columns import Column
from .decimals import narrow_thresholds
from .encoding import LARGEST_TARGET, encode, encode_like, encode_rows
from .feature import Feature
from .frames import as_frame, as_vector
from .table import Table
from .values import plain

__all__ = [
    "LARGEST_TARGET",
    "UNSEEN",
    "Column",
    "Feature",
    "Table",
    "as_frame",
    "as_vector",
    "encode",
    "encode_like",
    "encode_rows",
    "narrow_thresholds",
    "plain",
]

"""Limits: short demonstrations of where trees fail, each a lesson of its own."""

from treeviz.lessons.limits import extrapolation, instability, linear, one_row, units

DEMONSTRATIONS = {
    "instability": instability.LESSON,
    "row": one_row.LESSON,
    "xor": linear.XOR,
    "diagonal": linear.DIAGONAL,
    "units": units.LESSON,
    "extrapolation": extrapolation.LESSON,
}

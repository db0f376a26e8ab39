"""What students do themselves: exercises, worksheets, the tour and the checker."""

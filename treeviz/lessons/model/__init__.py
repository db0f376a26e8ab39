"""A user's fitted model as lessons take it: one tree as a Dataset, or a walk through many."""

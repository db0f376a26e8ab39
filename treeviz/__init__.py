"""Watch decision trees grow and overfit."""

import gc

# With pandas and scikit-learn loaded, Python's default spends a fifth of a run looking for garbage.
gc.set_threshold(50_000)

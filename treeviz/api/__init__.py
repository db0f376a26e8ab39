"""The public functions. X is any table, and the settings are as in scikit-learn."""

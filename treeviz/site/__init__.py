"""The whole app as a static site. `builder` writes it, and `host` runs in each visitor's tab."""

"""The pictures that lessons are made of. `growth`, `layout` and `regions` are pure geometry."""

"""What lessons have in common: what a lesson is, and the settings that several of them take."""

"""The assignments: source notebooks, their hidden tests, and the student versions."""

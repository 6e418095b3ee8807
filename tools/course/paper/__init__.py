"""Worksheets and exams: Jinja templates, rendered as a handout and an answer key."""

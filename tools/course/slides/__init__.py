"""The slides: Markdown decks, rendered as reveal.js pages, speaker's notes and PDFs.

theme/editing.md documents the deck format.
"""

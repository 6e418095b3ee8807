"""Render the results as text, JSON and HTML."""

"""Checks that the tests run on the book: prose numbers, re-runs and legibility."""

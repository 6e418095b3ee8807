"""Verify each number in a page's prose against the adjacent code cells."""

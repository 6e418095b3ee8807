"""Sorted scores and counts: the arithmetic, on validated arrays. Needs only NumPy."""

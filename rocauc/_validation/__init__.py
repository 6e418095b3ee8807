"""Convert users' input to validated arrays, once, or raise an error that names it."""

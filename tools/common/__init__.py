"""Utilities shared by the other packages of `tools`. They import none of those."""

"""Variances, intervals and tests. Every variance of an AUC starts from `placements`.

With clusters, each estimate is made twice: with cases as the sampling units, and with
clusters. Functions return these as a list, in that order, and the wider interval is used.
"""

"""Ratings and totals, which are kept up to date in the transaction that finishes a match."""

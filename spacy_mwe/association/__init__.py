"""Pairs of words in a relation: their counts, their ranking, and the expressions they make."""

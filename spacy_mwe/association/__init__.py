"""Noun-verb pairs, their counts and their ranking."""

"""Scores for identified MWEs and for rankings."""

"""Ways to show MWEs to people."""

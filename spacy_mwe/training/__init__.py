"""From an annotated corpus to a packaged pipeline."""

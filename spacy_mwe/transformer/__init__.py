"""A pretrained encoder with a head that proposes MWEs. Only `factory` imports without torch."""

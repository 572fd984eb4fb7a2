"""Running one function over many shards of input."""

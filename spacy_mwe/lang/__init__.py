"""What relation labels and function words mean, across languages and parsers."""

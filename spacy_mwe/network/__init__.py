"""The parts of the neural network that spaCy does not supply."""

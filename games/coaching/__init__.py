"""What the experts teach: hints during a match, and reviews after it."""

"""Finding people to play: quick pairing, friends, challenges and blocking."""

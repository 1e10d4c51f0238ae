"""What every game is made of. Nothing here knows Django or any one game."""

"""The building blocks of every game. Nothing here imports Django or any particular game."""

"""The card room: the games, and the tables that they are played at."""

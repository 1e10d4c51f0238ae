"""Poker rooms: an evening at one table, in which every hand is a match of its own."""

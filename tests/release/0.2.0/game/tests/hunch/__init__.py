"""A tiny game that is no part of the site. It shows that docs/adding-a-game.md is enough."""

"""The search of release 0.1.0, whose play-outs follow written habits, one deal at a time.

The site doesn't use it. It stays because programs may import it, under `games.hearts.expert`.
"""

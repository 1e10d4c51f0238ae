"""The site that a release is remembered by. `making` makes one, and `opening` opens one.

Both run in `cardsite shell`, on a site of their own.
"""

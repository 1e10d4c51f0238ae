"""Two-factor login for staff.

Without the second factor, a password gives only a player's powers.
"""

"""Accounts: tokens, logins, lock-outs, mail, and deleting an account."""

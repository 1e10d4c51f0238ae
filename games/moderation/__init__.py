"""Players' reports, and admins' rulings."""

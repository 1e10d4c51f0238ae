"""Running a site: its settings, the first run, members-only access, backups and monitoring."""

"""The REST API. Its views are thin, and call the same code as the pages."""

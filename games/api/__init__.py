"""The REST API: thin fronts on what the pages use."""

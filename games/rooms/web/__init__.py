"""A room's pages and its socket."""

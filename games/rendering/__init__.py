"""Turning one viewer's scene of a table into HTML, for pages and sockets alike."""

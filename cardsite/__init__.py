"""The Django project: settings, addresses, the ASGI application and the command."""

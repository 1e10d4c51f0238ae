"""The forms that pages, sockets and the API share, so that each input is checked in one place."""

"""The page as static files, with Python in a worker in place of the server."""

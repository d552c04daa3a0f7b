"""The HTTP server, with the public API and the page's routes."""

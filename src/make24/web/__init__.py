"""The browser game: the page, and the server and the static site that carry its requests."""

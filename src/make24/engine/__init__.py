"""The rules and the search. Nothing here uses files, processes or the network."""

"""Choosing hands: the decks, one filter, and a sampler each for deals, sheets and datasets."""

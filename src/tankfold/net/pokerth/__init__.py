"""A bot in the window of a local PokerTH game."""

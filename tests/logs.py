"""Shorthands for the tests of readers and writers."""

import pytest

from tankfold.formats.reading import Skipped, scan


def nets(hand):
    return {player.name: net / hand.setup.scale for player, net in zip(hand.players, hand.net, strict=True)}


def edited(text, *changes):
    """The text with each (old, new) replaced. An old text that is absent would make a test vacuous."""
    for old, new in changes:
        assert old in text, old
        text = text.replace(old, new)
    return text


class Reader:
    """Reads text or bytes as the content of a file."""

    def __init__(self, folder):
        self.path = folder / "hands.txt"

    def items(self, content):
        self.path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(scan([self.path]))

    def one(self, content):
        (item,) = self.items(content)
        if isinstance(item, Skipped):
            pytest.fail(str(item))
        return item

    def refusal(self, content):
        (item,) = self.items(content)
        assert isinstance(item, Skipped)
        return item

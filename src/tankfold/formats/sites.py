"""Every site and format that is read, and the one name of each site, whatever a file calls it."""

import re
from typing import NamedTuple

HERO = "Hero"  # at an anonymous site, the name of the log's owner


class Site(NamedTuple):
    module: str  # its reader in this package. The store keeps this name.
    spellings: str = ""  # a pattern for how its name starts in other programs' files, in lower case
    zone: str = ""  # of its logs' times, unless they follow a setting in the client or do not say
    is_anonymous: bool = False  # players are named by position, so only the hero stays the same person


# By the name in a hand's `site`, in the order in which the readers are asked.
SITES = {
    "phh": Site("phh", zone="UTC"),
    "ohh": Site("ohh", zone="UTC"),
    "ipoker": Site("ipoker", "ipoker"),
    "pokernow": Site("pokernow", "pokernow", "UTC"),
    "pokerstars": Site("pokerstars", "pokerstars", "America/New_York"),
    "ggpoker": Site("ggpoker", "ggpoker|ggnetwork"),
    "winamax": Site("winamax", "winamax", "UTC"),
    "fulltilt": Site("fulltilt", "fulltilt", "America/New_York"),
    "888": Site("poker888", "888|pacificpoker"),
    "partypoker": Site("partypoker", "partypoker"),
    "wpn": Site("wpn", "wpn|winningpoker|americascardroom"),
    "ignition": Site("ignition", "ignition|bovada|bodog", is_anonymous=True),
    "acpc": Site("acpc"),
    "irc": Site("irc", zone="UTC"),
    "pokerth": Site("pokerth", "pokerth"),
}
ANONYMOUS = frozenset(name for name, site in SITES.items() if site.is_anonymous)
ZONES = {name: site.zone for name, site in SITES.items() if site.zone}

_MAX_NAME = 100


def site_named(text: str, default: str) -> str:
    """The site that a field of a site-neutral format names."""
    letters = re.sub(r"[^a-z0-9]", "", text[:_MAX_NAME].lower())
    known = (name for name, site in SITES.items() if site.spellings and re.match(site.spellings, letters))
    return next(known, " ".join(text[:_MAX_NAME].lower().split()) or default)

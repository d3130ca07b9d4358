"""Time zones. A hand's time has none: it is on the clock that its site's logs use."""

import re
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from tankfold.formats.sites import ZONES

_NAME = re.compile(r"[A-Z][\w+-]{0,30}(?:/[A-Z][\w+-]{0,30}){0,2}", re.ASCII)


@lru_cache(maxsize=64)
def zone_named(name: str) -> tzinfo | None:
    """None unless it is in the IANA database."""
    if name in ("UTC", "GMT"):
        return UTC
    with suppress(LookupError, OSError, ValueError):
        return ZoneInfo(name) if _NAME.fullmatch(name) else None
    return None


def on_clock_of(site: str, time: datetime) -> datetime:
    """A time with a zone as the site would log it, or else in UTC. One without a zone stays as it is."""
    if time.tzinfo and (zone := zone_named(ZONES.get(site, "UTC"))):
        with suppress(OverflowError):
            time = time.astimezone(zone)
    return time.replace(tzinfo=None, fold=0)


def in_utc(site: str, time: datetime) -> datetime | None:
    """None if the site's clock is not known, or skips this time as summer time begins."""
    if zone := zone_named(ZONES.get(site, "")):
        with suppress(OverflowError):
            utc = time.replace(tzinfo=zone).astimezone(UTC)
            return utc if on_clock_of(site, utc) == time else None
    return None

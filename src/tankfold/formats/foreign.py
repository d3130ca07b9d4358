"""Why a file that no reader knows cannot be read."""

import re

from tankfold.base.errors import quote

LANGUAGE = "only English is read; the client's options set the language of saved hands"

_SITES = {
    "Full Tilt": r"Full ?Tilt ?Poker(\.\w+)? (Game|Tournament)",
    "GGPoker": r"^Poker Hand #[A-Z]{2}",
    "888poker": r"^\*{5} (888|Cassava|Pacific|Lotos)",
    "partypoker or 888poker": r"^\*{5} Hand History for Game",
    "Winamax": r"^Winamax Poker",
    "Ignition": r"^(Ignition|Bovada|Bodog)\S{0,5} Hand #",
    "WPN": r"^Game started at: |^(Game )?Hand #\d+ - ",
    "PokerNow": r'^"?entry"?[,;\t]"?at"?[,;\t]|-- starting hand #',
}
_PACKED = {
    "Rar!": "a RAR archive",
    "7z¼¯": "a 7z archive",
    "SQLite format 3": "a database",
    "%PDF": "a PDF",
    "PAR1": "a Parquet file (`tankfold mine` reads an action table that is given by name)",
}
_STARS_IN_ANY_LANGUAGE = r"^(?=.{0,60}PokerStars).{0,60}\d{6}"


def explain(head: str) -> str:
    """The reason, given the start of the file."""
    if not head:
        return "the file is empty"
    for site, pattern in _SITES.items():
        if re.search(pattern, head, re.IGNORECASE | re.MULTILINE):
            return f"this looks like a log from {site}, but is damaged or in another language: {LANGUAGE}"
    if re.search(_STARS_IN_ANY_LANGUAGE, head, re.MULTILINE):
        return f"this looks like a PokerStars log in another language: {LANGUAGE}"
    for magic, kind in _PACKED.items():
        if head.startswith(magic):
            return f"not a hand history in a supported format: it is {kind}"
    if "\0" in head:
        return "not a hand history: it is not text"
    return f"not a hand history in a supported format: it starts with {quote(head.splitlines()[0])}"

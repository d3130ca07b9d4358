"""PBot, as in chapter 4 of Pereira's thesis (2010), with the flaw that teaches it to fold."""

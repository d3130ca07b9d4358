"""What a hand's log shows but no advisor knows: bounties, and players who sit out.

Both only make putting chips in more attractive. So a verdict in favour of that stands, and one against it
is withheld.
"""

from tankfold.game.action import Action
from tankfold.game.hand import Hand, sitting_out
from tankfold.game.spot import Spot
from tankfold.study.payouts import Stakes


def blind_spot(hand: Hand, stakes: Stakes, spot: Spot, played: Action, best: Action) -> str:
    """Why the verdict that `best` is the best action cannot be trusted, if so."""
    if stakes.bounty_notes and best.kind == "fold" and _could_knock_out(spot, played):
        return "a bounty could be won, which is not priced"
    away = sitting_out(hand, len(spot.moves))
    waiting = [seat for seat in spot.opponents if seat in away and spot.stacks[seat]]
    is_free_pot = len(waiting) == len(spot.opponents) and not best.is_aggressive
    if waiting and (is_free_pot or (played.to and played != best)):
        return "an opponent was sitting out, which the advisors do not allow for"
    return ""


def _could_knock_out(spot: Spot, played: Action) -> bool:
    """An opponent with no more chips than the player is all-in, or would be on calling what was played."""
    starts = spot.setup.stacks
    return any(
        not spot.stacks[seat] or played.to >= spot.bets[seat] + spot.stacks[seat]
        for seat in spot.opponents
        if starts[seat] <= starts[spot.seat]
    )

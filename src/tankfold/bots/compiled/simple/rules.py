"""The bot's decisions. Each leaves its rule and the figures that it went by in the plan."""

from tankfold.base.jit import inner, kernel
from tankfold.bots.compiled.simple import hands
from tankfold.bots.compiled.simple.styles import Style, standards, style_for
from tankfold.bots.compiled.view import Plan, View, mix, rule_numbers
from tankfold.game.state import FIXED_LIMIT, PREFLOP, RIVER, State

(
    PUSHES,
    TOO_WEAK_TO_PUSH,
    OPENS,
    RAISES_CALLERS,
    LIMPS,
    TOO_WEAK_TO_ENTER,
    RERAISES,
    CALLS_RAISE,
    CALLS_LARGE_RAISE,
    CALLS_SHORT_STACK,
    PRICED_IN,
    FOLDS_TO_RAISE,
    FOLDS_TO_LARGE_RAISE,
    BETS,
    CHECKS,
    RAISES,
    CALLS_BET,
    DRAWS,
    FOLDS_TO_BET,
) = rule_numbers(19)
# Places in the plan's figures. RATING is the class or the made hand, and BAR what the rule asked of it.
STYLE, RATING, BAR, M, BEHIND, PRICE, OUTS = range(7)

LOW_M, SHORT_M = 5, 3  # the paper's: its own M for moving in, and an opponent's for calling lightly
RAISING = 0.75  # how often a hand good enough to raise does so; the paper's figure for aces
SMALL_RAISE = 3  # big blinds to call
SMALL_SHARE = 0.1  # of the stack
SMALL_BET = 0.26  # as a price: a bet of about half the pot


@kernel
def decide(state: State, view: View, plan: Plan, plays_end_game: bool) -> None:
    style = plan.figures[STYLE] = style_for(state.seats, plays_end_game)
    if state.street == PREFLOP:
        _before_the_flop(state, view, plan, standards(style))
    else:
        _after_the_flop(state, view, plan, standards(style))


@inner
def _before_the_flop(state: State, view: View, plan: Plan, style: Style) -> None:
    seat, blind = state.actor, state.big_blind
    orbit = max(1, view.small_blind + blind + view.ante)
    behind = callers = deepest_raiser = 0
    for other in range(state.seats):
        if other != seat and state.playing[other]:
            has_matched = state.acted_at[other] >= 0 and state.bet[other] == state.level
            callers += has_matched
            behind += not has_matched and state.stack[other] > 0
            if has_matched:
                is_in = state.stack[other] == 0
                deepest_raiser = max(deepest_raiser, view.start[other] if is_in else SHORT_M * orbit)
    rating, m = int(hands.CLASS_OF[view.hole[0], view.hole[1]]), view.start[seat] / orbit
    plan.figures[RATING], plan.figures[M], plan.figures[BEHIND] = rating, m, behind
    is_raised = state.level > blind
    # With few players still to act a weaker hand will do, and with many it takes a better one.
    slack = 1 if behind < 2 else -1 if behind > 5 else 0
    is_short = is_raised and 0 < deepest_raiser < SHORT_M * orbit
    if m < LOW_M:
        bar = (style.pushes_over if is_raised else style.pushes) + slack
        if rating <= bar:
            return _raise(plan, PUSHES, bar, 1.0, state.max_to, state.max_to)
        return _call_lightly_or(state, plan, style, is_short, TOO_WEAK_TO_PUSH, bar)
    if is_raised:
        return _face_raise(state, plan, style, slack, callers, is_short)
    bar = (style.raises_callers if callers else style.opens) + slack
    if rating <= bar:
        low = int((style.open_size + callers) * blind)
        return _raise(plan, RAISES_CALLERS if callers else OPENS, bar, RAISING, low, low + blind)
    if rating <= style.limps + slack:
        return _call(plan, LIMPS, style.limps + slack)
    return _call_lightly_or(state, plan, style, False, TOO_WEAK_TO_ENTER, style.limps + slack)


@inner
def _face_raise(state: State, plan: Plan, style: Style, slack: int, callers: int, is_short: bool) -> None:
    rating = plan.figures[RATING]
    bar = style.reraises if state.bets < 3 else max(2, style.reraises // 2)
    if rating <= bar:
        low = int(style.open_size * state.level) + max(0, callers - 1) * state.level
        return _raise(plan, RERAISES, bar, RAISING, low, low + state.level)
    is_small = state.to_call <= max(SMALL_RAISE * state.big_blind, SMALL_SHARE * state.stack[state.actor])
    bar = style.calls + slack if is_small else style.calls_large
    if rating <= bar:
        return _call(plan, CALLS_RAISE if is_small else CALLS_LARGE_RAISE, bar)
    rule = FOLDS_TO_RAISE if is_small else FOLDS_TO_LARGE_RAISE
    return _call_lightly_or(state, plan, style, is_short, rule, bar)


@inner
def _call_lightly_or(state: State, plan: Plan, style: Style, is_short: bool, rule: int, bar: int) -> None:
    """Give up by `rule`, unless a short stack is all-in, or a cheap call ends the betting with one player."""
    if is_short and plan.figures[RATING] <= style.calls_short_stack:
        return _call(plan, CALLS_SHORT_STACK, style.calls_short_stack)
    if state.live == 2 and state.to_call and (state.able == 1 or state.to_call == state.stack[state.actor]):
        price = plan.figures[PRICE] = _price(state)
        if price <= style.any_hand_price:
            return _call(plan, PRICED_IN, hands.WORST)
    return _give_up(state, plan, rule, bar)


@inner
def _after_the_flop(state: State, view: View, plan: Plan, style: Style) -> None:
    made = plan.figures[RATING] = hands.made_hand(view, state.street)
    size = style.bet_size * (state.pot + state.to_call)
    low = max(state.min_to, state.level + int(size))
    high = low + (low - state.level) // 2
    if not state.to_call:
        if made >= style.bets:
            return _raise(plan, BETS, style.bets, RAISING, low, high)
        return _call(plan, CHECKS, style.bets)
    bar = style.raises if state.bets < 2 else hands.STRAIGHT_OR_BETTER
    if made >= bar:
        return _raise(plan, RAISES, bar, RAISING, low, high)
    price = plan.figures[PRICE] = _price(state)
    bar = style.stays - int(price <= SMALL_BET or state.limit == FIXED_LIMIT)
    if made >= bar:
        return _call(plan, CALLS_BET, bar)
    outs = plan.figures[OUTS] = hands.count_outs(view, state.street, made) if state.street < RIVER else 0
    if outs >= price * (48 - state.street):
        return _call(plan, DRAWS, bar)
    return _give_up(state, plan, FOLDS_TO_BET, bar)


@inner
def _price(state: State) -> float:
    """call / (pot + call), without the chips that a short stack cannot win."""
    reach, pot = state.spent[state.actor] + state.to_call, state.dead + state.to_call
    for seat in range(state.seats):
        pot += min(state.spent[seat], reach)
    return state.to_call / pot


@inner
def _raise(plan: Plan, rule: int, bar: int, share: float, low: int, high: int) -> None:
    plan.figures[BAR] = bar
    mix(plan, rule, 0.0, 1.0 - share, share, low, high)


@inner
def _call(plan: Plan, rule: int, bar: int) -> None:
    _raise(plan, rule, bar, 0.0, 0, 0)


@inner
def _give_up(state: State, plan: Plan, rule: int, bar: int) -> None:
    plan.figures[BAR] = bar
    folding = 1.0 if state.to_call else 0.0
    mix(plan, rule, folding, 1.0 - folding, 0.0, 0, 0)

"""The PettingZoo environment. Only this module needs the `rl` extra."""

from collections.abc import Sequence
from operator import index
from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped, unused-ignore]

from tankfold.arena import play_text
from tankfold.arena.dealer import MAX_MOVES
from tankfold.arena.environment_view import ACTIONS, Menu, Observation, chosen, highest, menu, observation
from tankfold.arena.naming import seat_names
from tankfold.arena.records import LETTERS
from tankfold.arena.session import seen_from
from tankfold.base.errors import IllegalActionError, InputError, quote
from tankfold.base.splitmix import run_seed
from tankfold.bots.players import Bot, Entrant
from tankfold.cards.card import Cards, Hole
from tankfold.cards.evaluator import evaluate
from tankfold.game.action import Action
from tankfold.game.hand import Hand, Player
from tankfold.game.setup import Setup
from tankfold.game.spot import BOARD_SIZES, Spot
from tankfold.game.state import RIVER
from tankfold.game.table import Table

_ONLY_CHECK: Menu = (None, Action("check"))


class Deal:
    """One hand with its cards. `players` says who has each seat."""

    def __init__(self, setup: Setup, players: Sequence[int], cards: Sequence[int]) -> None:
        self.table, self.players, self._board = Table(setup), players, cards[:5]
        self._holes = [Hole(cards[at : at + 2]) for at in range(5, len(cards), 2)]
        self._labels = tuple(LETTERS[player] for player in players)

    def act(self, action: Action) -> None:
        self.table.act(action)
        if len(self.table.moves) >= MAX_MOVES:  # as at the arena's tables
            state: Any = self.table.states[0]
            state["min_to"] = state["max_to"] = 0

    def known_to(self, seat: int) -> Spot:
        table = self.table
        moves = tuple(table.moves)
        return Spot(self._holes[seat], self.board, table.setup, moves, (), self._labels, table.snapshot())

    @property
    def is_showdown(self) -> bool:
        return self.table.actor is None and sum(self.table.in_hand) > 1

    @property
    def board(self) -> Cards:
        return Cards(self._board[: BOARD_SIZES[RIVER if self.is_showdown else self.table.street]])

    def finished(self, name: str) -> Hand:
        """With every card. Players are named by their labels."""
        table, board, is_showdown = self.table, self.board, self.is_showdown
        players = tuple(
            Player(self._labels[seat], seat + 1, self._holes[seat], is_showdown and is_in)
            for seat, is_in in enumerate(table.in_hand)
        )
        strengths = [evaluate(p.hole + board) if p.showed and p.hole else 0 for p in players]
        return Hand(
            id=name,
            site="arena",
            setup=table.setup,
            players=players,
            moves=tuple(table.moves),
            boards=(board,) if board else (),
            net=table.settle([strengths] if is_showdown else ()).net,
        )


class PokerEnv(AECEnv):  # type: ignore[misc, type-arg, unused-ignore]
    """Made by `poker_env`. Players are numbered with the agents first, then the bots."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "tankfold_holdem_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, setup: Setup, entrants: tuple[Entrant, ...], render_mode: str | None) -> None:
        super().__init__()
        self._setup, self._entrants, self.render_mode = setup, entrants, render_mode
        self.possible_agents = [f"player_{number}" for number in range(len(setup.stacks) - len(entrants))]
        self._names = [*self.possible_agents, *seat_names(entrants)]
        high = highest(sum(setup.stacks) / setup.big_blind)
        self.action_spaces: dict[str, Any] = {
            agent: spaces.Discrete(len(ACTIONS)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(np.zeros_like(high), high),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self.possible_agents
        }
        self.agents: list[str] = []
        self._bots: dict[int, tuple[Bot, Random]] = {}
        self._deck, self._hands = Random(), 0
        self._dealt: Deal | None = None
        self._result: Hand | None = None
        self._menu: Menu = ()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a hand, with the seats shuffled. A seed also makes the bots afresh."""
        if seed is not None or self._dealt is None:
            self._deck, self._hands = Random(run_seed(seed if seed is None else index(seed))), 0
            self._bots = {
                player: (one.make(), Random(self._deck.getrandbits(64)))
                for player, one in enumerate(self._entrants, len(self.possible_agents))
            }
        seats, sample = len(self._names), self._deck.sample
        self._dealt = Deal(self._setup, sample(range(seats), seats), sample(range(52), 2 * seats + 5))
        self._result, self._hands = None, self._hands + 1
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if not self._reach_agent():
            # An episode may not start ended, and to deal again would drop the walks from the mean reward.
            self.agent_selection, self._menu = self.agents[0], _ONLY_CHECK
        self._show()

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise InputError("no hand is under way; call reset()")
        if self._result:
            self._was_dead_step(action)
            return
        choice = chosen(self._menu, action)
        if self._deal.table.actor is not None:
            self._deal.act(choice)
        if not self._reach_agent():
            self._pay()
        self._show()

    def observe(self, agent: str) -> Observation:
        if agent not in self.possible_agents:
            raise InputError(f"no agent {quote(str(agent))}; there are {', '.join(self.possible_agents)}")
        seat = self._deal.players.index(self.possible_agents.index(agent))
        actions = self._menu if agent == self.agent_selection else ()
        return observation(self._deal.known_to(seat), seat, actions)

    def render(self) -> str | None:
        """The hand so far, as the agent to act knows it; at the end, with the cards that were shown."""
        deal = self._deal
        names, seat = [self._names[player] for player in deal.players], deal.table.actor
        lines = play_text.story(self._setup, deal.table.moves, deal.board, names)
        if self._result:
            lines += play_text.result(self._result, names)
        elif seat is not None:
            lines += ["", *play_text.table(deal.known_to(seat), names)]
        if self.render_mode != "human":
            return "\n".join(lines)
        print(*lines, "", sep="\n")
        return None

    def close(self) -> None:
        """PettingZoo asks for this beside `render`. The environment holds no window or file."""

    @property
    def _deal(self) -> Deal:
        if self._dealt is None:
            raise InputError("no hand has been dealt; call reset()")
        return self._dealt

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _reach_agent(self) -> bool:
        """Let the bots play until an agent has a decision. False if the betting ends first."""
        deal, self._menu = self._deal, ()
        while (seat := deal.table.actor) is not None:
            player, spot = deal.players[seat], deal.known_to(seat)
            if player not in self._bots:
                self.agent_selection, self._menu = self._names[player], menu(spot)
                return True
            bot, rng = self._bots[player]
            action: Any = bot(spot, rng)
            try:
                kind, to = action
                deal.act(Action(kind, index(to)))
            except (TypeError, ValueError) as error:
                why = error if isinstance(error, InputError) else f"{quote(repr(action))} is no action"
                raise IllegalActionError(f"{self._names[player]} acted illegally: {why}") from None
        return False

    def _pay(self) -> None:
        hand = self._result = self._deal.finished(str(self._hands))
        for seat, player in enumerate(self._deal.players):
            if player not in self._bots:
                self.rewards[self._names[player]] = hand.net[seat] / self._setup.big_blind
                self.terminations[self._names[player]] = True
            elif hook := getattr(self._bots[player][0], "after_hand", None):
                hook(seen_from(hand, seat))
        self._accumulate_rewards()

"""The parsers of both protocols, without a socket."""

import json
from contextlib import suppress
from random import Random

import tankfold as tf
from fuzzing.mutation import mutate_bytes
from fuzzing.target import Case, Target, corpus, require, require_finite, texts
from fuzzing.typed import spot_lines, spots
from tankfold.cases.pbot.base import CaseBase
from tankfold.net.acpc.game import STOCK, parse_game
from tankfold.net.acpc.state import STATE, Betting, MatchState
from tankfold.net.serve.dialogue import Dialogue
from tankfold.net.serve.documents import read_advice, read_question, write_advice
from tankfold.net.serve.frames import Parser
from tankfold.net.serve.messages import Kind, decode, encode

_STATES = (
    "MATCHSTATE:0:7:r250c/cr700:9s8h|/8c8d5c",
    "MATCHSTATE:1:31:r300r20000c///:KsJs|JdTc/6dJc9c/Kh/Qc",
    "MATCHSTATE:0:2:rrc/rc/crc/crc:TdAs|8hTc/2c8c3h/9c/Kh",
    "MATCHSTATE:2:55:r200fc/r500:||AsKd/2c8c3h",
)
_HAND = (
    *((Kind.TABLENAME, "One"), (Kind.PLAYERNAME, 3, "Ann"), (Kind.BIGBLIND, 2.0), (Kind.STARTHAND,)),
    *(
        (Kind.SETCF, 6, 0.5, 4, 2, 1.0),
        (Kind.SETHANDRANK, 20.0),
        (Kind.GETBOTACTION,),
        (Kind.SETHANDPHASE, 1),
    ),
    *((Kind.FLOPCARDS, 1, 20, 40), (Kind.SETCF, 6, 1.0, 2, 0, 0.0), (Kind.SETHANDRANK, 90.5)),
    *((Kind.GETBOTACTION,), (Kind.TURNCARD, 7), (Kind.HANDWON,), (Kind.ENDHAND,)),
)


def _states() -> list[bytes]:
    real = [
        found[0] for path in corpus("protocols/acpc/*.wire") for found in STATE.finditer(path.read_text())
    ]
    return texts(*_STATES, *real[::10])()


def _check_state(case: Case) -> str:
    refusals = []
    for game in STOCK.values():
        try:
            state = MatchState.parse(game, case.text)
        except tf.InputError as error:
            refusals.append(str(error)[-30:])
            continue
        require(str(MatchState.parse(game, str(state))) == str(state), "a state does not read back")
        if state.is_over:
            require(sum(state.finish()[0].net) == 0, "the money does not add up")
        elif state.is_turn:
            str(state.spot())
    return "".join(refusals) if len(refusals) == len(STOCK) else ""


def _check_game(case: Case) -> None:
    game = parse_game(case.text)
    require(parse_game(game.text()) == game, "a game does not read back")
    betting = Betting(game)
    while betting.table.actor is not None:
        table = betting.table
        betting.play(table.bet_or_raise(table.min_to) if betting.may_raise else table.check_or_call())


def _check_frames(case: Case) -> str:
    messages, parser, half = Parser().feed(case.data), Parser(), len(case.data) // 2
    require(parser.feed(case.data[:half]) + parser.feed(case.data[half:]) == messages, "a split matters")
    base, outcome = CaseBase(), ""
    dialogue = Dialogue(base, Random(0))
    for message in (message for message in messages if isinstance(message, bytes)):
        try:
            kind, fields = decode(message)
            if kind == Kind.ENDHAND:
                require_finite(cases := dialogue.cases())
                base.add(cases)
                dialogue.end_hand()
            elif Kind.TABLENAME <= kind < Kind.BOTACTION:
                require_finite(decode(Parser().feed(dialogue.answer(kind, fields))[0]))
        except tf.InputError as error:
            outcome = outcome or str(error)
    return outcome


def _questions() -> list[bytes]:
    return texts(
        *(json.dumps({"spot": line.decode(), "advisor": "odds", "budget": 2}) for line in spot_lines())
    )()


def _check_question(case: Case) -> None:
    question = read_question(case.text)
    require_finite(question)
    tf.Spot.parse(question.spot)


def _answers() -> list[bytes]:
    return texts(*(write_advice(tf.advise(spot, advisor="expert")) for spot in spots()))()


def _check_answer(case: Case) -> None:
    advice = read_advice(case.text)
    require_finite(advice)
    with suppress(tf.InputError):
        str(advice)


TARGETS = {
    "acpc-states": Target(_states, _check_state),
    "acpc-games": Target(lambda: [game.text().encode() for game in STOCK.values()], _check_game),
    "server-frames": Target(
        lambda: [b"".join(encode(*one) for one in _HAND) * 2], _check_frames, mutate_bytes
    ),
    "server-questions": Target(_questions, _check_question),
    "server-answers": Target(_answers, _check_answer),
}

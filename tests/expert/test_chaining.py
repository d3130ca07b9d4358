import random

import pytest
from random_hands import random_spot

import tankfold as tf
from tankfold.expert.checking import check
from tankfold.expert.parsing import parse
from tankfold.expert.source import SHIPPED, read_source, text_source
from tankfold.expert.strategy import Strategy, load_strategy

SPOT = tf.Spot.parse("AhTd | stacks 850,3000,4500 | blinds 100/200")
ACES = tf.Range.parse("Ax")
TESTS = {
    "Suited": lambda spot: spot.hole.is_suited,
    "Pair": lambda spot: spot.hole.is_pair,
    "[A2+, AA]": lambda spot: spot.hole in ACES or spot.hole.name == "AA",
    "higher card < J": lambda spot: max(spot.hole) < 36,
    "players > 4": lambda spot: len(spot.stacks) > 4,
    "players != 3": lambda spot: len(spot.stacks) != 3,
    "players <= 2": lambda spot: len(spot.stacks) == 2,
    "Preflop": lambda spot: not spot.board,
    "Free": lambda spot: not spot.to_call,
    "stack <= 5": lambda spot: spot.setup.stacks_in_play[spot.seat] <= 50,
    "stack > 5": lambda spot: spot.setup.stacks_in_play[spot.seat] > 50,
    "board high card = A": lambda spot: max(spot.board, default=0) >= 48,
}


def random_condition(rng, level, depth=0):
    """Facts of one level may need each other in cycles; a NOT takes only those of lower levels."""
    roll = rng.random()
    if roll < 0.12 and depth < 3 and level >= 0:
        return "NOT", [random_condition(rng, level - 1, depth + 1)]
    if roll < 0.3 and depth < 3:
        return rng.choice(["OR", "AND"]), [
            random_condition(rng, level, depth + 1) for _ in range(rng.randint(2, 3))
        ]
    if roll < 0.65 and level >= 0:
        return f"F{rng.choice([level, level, rng.randint(0, level)])} {rng.randrange(5)}"
    return rng.choice(list(TESTS))


def random_rules(rng):
    heads = [(f"Fact: F{level} {rng.randrange(5)}", level) for level in range(3) for _ in range(9)]
    heads += [("Call", 2)] * 8
    rng.shuffle(heads)
    return [
        (head, level, [random_condition(rng, level) for _ in range(rng.randint(1, 3))])
        for head, level in heads
    ]


def written(condition):
    if isinstance(condition, str):
        return condition
    word, parts = condition
    return f"NOT {written(parts[0])}" if word == "NOT" else f"({f' {word} '.join(map(written, parts))})"


def text_of(rules):
    return "\n".join(f"{head}; {', '.join(map(written, needs))}" for head, _, needs in rules)


def forward(rules, spot):
    """The numbers of the lines that hold, by adding facts level by level until nothing is new."""
    known, fired = {name for name, test in TESTS.items() if test(spot)}, set()

    def true(condition):
        if isinstance(condition, str):
            return condition in known
        values = list(map(true, condition[1]))
        return {"NOT": not values[0], "OR": any(values), "AND": all(values)}[condition[0]]

    for level in range(3):
        while (
            new := {n for n, (_, own, needs) in enumerate(rules, 1) if own == level and all(map(true, needs))}
            - fired
        ):
            fired |= new
            known |= {rules[number - 1][0].removeprefix("Fact: ") for number in new}
    return fired


def test_backward_chaining_agrees_with_naive_forward_chaining():
    rng = random.Random(1)
    spots, decided, reported = [random_spot(rng) for _ in range(300)], set(), set()
    for _ in range(150):
        rules = random_rules(rng)
        strategy = Strategy(text_source(text_of(rules)), "random")
        problems = check(strategy.graph)
        never = {problem.line.number for problem in problems if problem.kind == "never"}
        reported |= {problem.text.split()[-1] for problem in problems}
        for spot in rng.sample(spots, 12):
            fired, verdict = forward(rules, spot), strategy.decide(spot)
            first = min((number for number in fired if rules[number - 1][0] == "Call"), default=None)
            steps = list(verdict.proof())
            assert (steps[0].line.number if steps else None) == first
            steps += [step for miss in verdict.near_misses() for step in miss]
            assert all(step.holds == (step.line.number in fired) for step in steps if step.line)
            assert not never & {
                number for number in fired if number == first or rules[number - 1][0] != "Call"
            }
            decided.add(first is None)
    assert decided == {True, False}
    assert {"first", "other", "proved", "itself"} <= reported


def test_a_proof_never_rests_on_itself():
    text = "Fact: A; B\nFact: B; A\nFact: B; C\nFact: C; B\nFact: C; ATo\nCall; A"
    steps = Strategy(text_source(text), "").decide(SPOT).proof()
    assert [step.line and step.line.number for step in steps] == [6, 1, 3, 5, None]


@pytest.mark.parametrize(
    ("last", "action"), [("ATo", "call"), ("KK", "fold"), ("F0", "fold"), ("F0 OR ATo", "call")]
)
def test_a_chain_or_cycle_ten_thousand_deep(tmp_path, last, action):
    lines = [f"Fact: F{number}; F{number + 1}" for number in range(10_000)]
    (tmp_path / "deep.rgp").write_text("\n".join([*lines, f"Fact: F10000; {last}", "Call; F0"]))
    advice = tf.advise(SPOT, rules=tmp_path / "deep.rgp")
    assert advice.best.action.kind == action
    assert "gives the rest" in advice.reasons[-1]


def test_a_fact_that_is_needed_again_is_proved_once():
    lines = [f"Fact: F{number}; F{number + 1}, F{number + 1}" for number in range(100)]
    verdict = Strategy(text_source("\n".join([*lines, "Fact: F100; ATo", "Call; F0"])), "").decide(SPOT)
    assert sum(step.note == "as above" for step in verdict.proof()) == 100


def test_the_closest_rules_show_what_failed():
    text = """Fact: Deep; stack > 10, Preflop
        Raise; position = SB, Deep, KK
        Raise; position = BTN, Deep, ATo
        Raise; position = BTN, Unopened, AJ+
        Fold; Preflop
        Call; KK"""
    misses = Strategy(text_source(text), "").decide(SPOT).near_misses()
    assert list(map(str, misses[0])) == ["fails: Raise (rules, line 4)", "  fails: AJ+ (you hold ATo)"]
    assert len(misses) == 2
    misses = Strategy(text_source(text.replace("AJ+", "AJ+, Flop")), "").decide(SPOT).near_misses()
    assert [str(step) for step in misses[0]] == [
        "fails: Raise (rules, line 3)",
        "  fails: Deep (rules, line 1)",
        "    fails: stack > 10 (stack: 4.25)",
    ]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Raise; Unopend", "unknown fact 'Unopend'; did you mean 'Unopened'?"),
        ("Raise; efective stack < 5", "did you mean 'effective stack < 5'?"),
        ("Raise; Player position BTM", "did you mean 'player position BTN'?"),
        ("Fact: Short stack; AA\nCall; Short stack\nRaise; Shrt stack", "did you mean 'Short stack'?"),
        ("Fact: Spare; AA", "no rule uses the fact 'Spare'"),
        ("Fact: A; B OR KK\nFact: B; A\nCall; A", "need each other"),
        ("Fact: A; NOT B\nFact: B; A\nCall; A", "through a NOT"),
        ("Raise; 22+, A2s+", "a comma means AND, so write [22+, A2s+]"),
        ("Raise; stack < 5, Preflop, stack >= 5", "'stack < 5' and 'stack >= 5' exclude each other"),
        ("Raise; players > 3, players < 4", "exclude each other"),
        ("Raise; Pair, Suited", "exclude each other"),
        ("Raise; Preflop, Top pair", "exclude each other"),
        ("Raise; players = 3, position = HJ", "exclude each other"),
        ("Raise; raisers = 0, first raise position BTN", "exclude each other"),
        ("Raise; pot odds > 100", "'pot odds > 100' is never true"),
        ("Fact: A; AA OR Flop\nRaise; A, NOT A", "both 'A' and the opposite"),
        ("Raise; stack < 10, 22+\nCall; stack < 8, Preflop, QQ+", "line 1 always decides first"),
        ("Fact: A; AA OR Flop\nRaise; A\nCall; Free, A", "line 2 always decides first"),
    ],
)
def test_check_finds(text, problem):
    (found,) = check(parse(text_source(text)))
    assert problem in found.text


@pytest.mark.parametrize("name", SHIPPED)
def test_the_shipped_strategies_are_clean_and_act_legally(name):
    assert check(parse(read_source(name))) == []
    strategy, rng = load_strategy(name), random.Random(2)
    for _ in range(300):
        spot = random_spot(rng)
        spot.table().act(strategy.decide(spot).action)

"""The time of a decision by the number of rules, beside the paper's own backward chaining.

python benchmarks/expert.py

The paper's algorithm scans every rule for each goal and remembers nothing. Here it gets the same parsed rules
and the facts of the spot for free. No rule holds in these spots, which is the slowest case for both.
"""

import random
import statistics

from timing import heading, machine, row, seconds

import tankfold as tf
from tankfold.bots import expert
from tankfold.cards.combos import CLASS_NAMES
from tankfold.expert.source import text_source
from tankfold.expert.strategy import Strategy, load_strategy

POSITIONS = ("UTG", "HJ", "CO", "BTN", "SB", "BB")


def like_the_papers(count, rng):
    """A third of the rules define facts, some from other facts; the rest raise."""
    facts = count // 6
    for number in range(2 * facts):
        needs = [f"players = {rng.randint(2, 6)}", f"effective stack > {rng.uniform(2, 15):.1f}"]
        needs += [f"F{rng.randrange(number // 2)}"] if number > 20 and rng.random() < 0.5 else []
        yield f"Fact: F{number // 2}; {', '.join(rng.sample(needs, len(needs)))}"
    for _ in range(count - 2 * facts):
        hands = rng.choice(CLASS_NAMES[:100])
        yield f"Raise; F{rng.randrange(facts)}, Player position {rng.choice(POSITIONS)}, {hands}+"


def one_chain(count, rng):
    yield from (f"Fact: F{number}; F{number + 1}, stack > {rng.random():.3f}" for number in range(count - 2))
    yield from (f"Fact: F{count - 2}; AA", "Raise; F0")


def as_in_the_paper(strategy, spot):
    graph, inquiry = strategy.graph, strategy.decide(spot)._inquiry
    rules = [(n.text, [graph.nodes[at].text for at in n.children]) for n in graph.nodes if n.kind == "rule"]
    known = {n.text for at, n in enumerate(graph.nodes) if n.kind in ("test", "hands") and inquiry.holds(at)}

    def proves(goal):
        return goal in known or any(all(map(proves, needs)) for head, needs in rules if head == goal)

    return seconds(lambda: proves("Raise"))


def measure(name, strategy, spots, has_peer):
    expert.advise(spots[0], strategy)
    decide = statistics.median(seconds(lambda spot=spot: strategy.decide(spot)) for spot in spots)
    advise = statistics.median(seconds(lambda spot=spot: expert.advise(spot, strategy)) for spot in spots)
    peer = has_peer and as_in_the_paper(strategy, spots[0])
    against = f"{1000 * peer:,.0f} ms, {peer / decide:,.0f}x" if peer else ""
    row(name, f"{strategy.graph.rules:,}", f"{1000 * decide:.3f} ms", f"{1000 * advise:.2f} ms", against)


def main():
    machine()
    rng = random.Random(0)
    stacks = ([rng.randint(3, 20) for _ in range(rng.randint(2, 6))] for _ in range(200))
    spots = [tf.Spot.parse("3h2d", stacks=own, blinds=(0.5, 1)) for own in stacks]
    heading("Strategy", "Rules", "Decision", "With its reasons", "The paper's algorithm")
    measure("sit-and-go", load_strategy(), spots, False)
    for make in (like_the_papers, one_chain):
        for count in (2000, 20_000):
            strategy = Strategy(text_source("\n".join(make(count, rng))), "")
            measure(
                make.__name__.replace("_", " "), strategy, spots, make is like_the_papers and count == 2000
            )


if __name__ == "__main__":
    main()

import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest

import tankfold as tf
from tankfold.game.tournament import Finish
from tankfold.study.example import FILES
from tankfold.study.leaks import leaks
from tankfold.study.payouts import stakes_of
from tankfold.study.report import write_report

HANDS, SUMMARY = FILES


@pytest.fixture(scope="module")
def example():
    return tf.review(*FILES, budget=0)


@pytest.fixture(scope="module")
def history():
    return tf.read_hands(*FILES)


def heads_up(hero_line, ending, name="Hero"):
    """The big blind, with 10 big blinds and kings, faces a shove from 72o."""
    return f"""PokerStars Hand #1: Tournament #5, $5+$0.25 USD Hold'em No Limit - Level V (75/150) - 2024/01/01 12:00:00 ET
Table '5 1' 2-max Seat #1 is the button
Seat 1: Rook (1500 in chips)
Seat 2: {name} (1500 in chips)
Rook: posts small blind 75
{name}: posts big blind 150
*** HOLE CARDS ***
Dealt to {name} [Kh Kd]
Rook: raises 1350 to 1500 and is all-in
{name}: {hero_line}
{ending}
"""  # noqa: E501


FOLDED = (
    "Uncalled bet (1350) returned to Rook\nRook collected 300 from pot\n"
    "*** SUMMARY ***\nTotal pot 300 | Rake 0"
)


AWAY = "the player was sitting out or timed out"


def shown(flop, winner):
    return (
        f"*** FLOP *** [{flop}]\n*** TURN *** [{flop}] [9c]\n*** RIVER *** [{flop} 9c] [4s]\n"
        "*** SHOW DOWN ***\nHero: shows [Kh Kd]\nRook: shows [7c 2d]\n"
        f"{winner} collected 3000 from pot\n*** SUMMARY ***\nTotal pot 3000 | Rake 0"
    )


def review_text(tmp_path, text):
    (tmp_path / "hands.txt").write_text(text, "utf-8")
    return tf.review(tmp_path / "hands.txt")


def test_a_fold_costs_what_the_call_was_worth(tmp_path):
    (decision,) = review_text(tmp_path, heads_up("folds", FOLDED)).decisions
    share = tf.equity("KhKd", tf.pushfold([10, 10], (0.5, 1)).range_for(0).range).equity[0]
    assert (decision.verdict, decision.best.kind, decision.unit) == ("mistake", "call", "prize")
    assert decision.loss == pytest.approx(10 * (share - 0.45), abs=0.01)


@pytest.mark.parametrize(
    ("entry", "stack", "hole", "verdict"),
    [
        ("$5+$0.25", 1500, "3h 2d", "best"),
        ("$5+$5+$0.25", 1500, "3h 2d", "a bounty could be won, which is not priced"),
        ("$5+$5+$0.25", 1600, "3h 2d", "best"),  # who is covered can win no bounty
        ("$5+$5+$0.25", 1500, "Kh Kd", "mistake"),  # it would only add to the loss
    ],
)
def test_a_bounty_in_reach_leaves_a_fold_in_doubt(tmp_path, entry, stack, hole, verdict):
    text = heads_up("folds", FOLDED).replace("$5+$0.25", entry).replace("Kh Kd", hole)
    text = text.replace("Rook (1500", f"Rook ({stack}").replace(
        " and is all-in", " and is all-in" * (stack == 1500)
    )
    assert verdicts(review_text(tmp_path, text)) == [verdict]


def verdicts(review):
    return [one.verdict for one in review.decisions] + [one.reason for one in review.ungraded]


@pytest.mark.parametrize(
    ("away", "hero", "hole", "verdict"),
    [
        ("Hero", "Hero", "Kh Kd", AWAY),
        ("Rook", "Hero", "Kh Kd", "mistake"),  # he came back and raised
        ("Nobody", "Rook", "3h 2d", "mistake"),
        ("Hero", "Rook", "3h 2d", "an opponent was sitting out, which the advisors do not allow for"),
        ("Hero", "Rook", "Kh Kd", "best"),
    ],
)
def test_who_sits_out_makes_no_decision_and_calls_nothing(tmp_path, away, hero, hole, verdict):
    text = heads_up("folds", FOLDED).replace("Dealt to Hero [Kh Kd]", f"Dealt to {hero} [{hole}]")
    text = text.replace(f"{away} (1500 in chips)", f"{away} (1500 in chips) is sitting out")
    assert verdicts(review_text(tmp_path, text)) == [verdict]


@pytest.mark.parametrize(
    ("marked", "before", "after", "verdict"),
    [
        (True, "Hero has returned", "", "mistake"),
        (True, "", "Hero has returned", AWAY),
        (False, "Hero has timed out while disconnected", "", AWAY),
        (False, "Hero is sitting out", "", AWAY),
        (False, "", "Hero: is sitting out", "mistake"),
        (False, 'Rook said, "Hero has timed out"', "", "mistake"),
    ],
)
def test_being_away_counts_from_its_line_on(tmp_path, marked, before, after, verdict):
    text = heads_up("folds", FOLDED).replace("Hero: folds", f"{before}\nHero: folds\n{after}".strip())
    text = text.replace("Hero (1500 in chips)", "Hero (1500 in chips)" + " is sitting out" * marked)
    assert verdicts(review_text(tmp_path, text)) == [verdict]
    tf.import_hands(tmp_path / "hands.txt", db=tmp_path / "store")
    assert verdicts(tf.review_stored(db=tmp_path / "store")) == [verdict]


def test_a_shove_at_an_empty_chair_is_not_judged_by_who_comes_back(tmp_path):
    text = heads_up("calls 1350 and is all-in", shown("Ks 8h 3d", "Hero"))
    text = text.replace("Dealt to Hero [Kh Kd]", "Dealt to Rook [7c 2d]")
    text = text.replace("Hero (1500 in chips)", "Hero (1500 in chips) is sitting out")
    text = text.replace("Hero: calls", "Hero has returned\nHero: calls")
    assert "an opponent was sitting out" in verdicts(review_text(tmp_path, text))[0]


def test_full_tilt_tells_who_is_away(corpus):
    ungraded = tf.review(corpus / "hands" / "fulltilt", advisor="chart").ungraded
    away = [one.hand for one in ungraded if one.reason == AWAY]
    assert away
    assert all(any(m.seat == hand.hero and not m.action.to for m in hand.moves) for hand in away)


def test_the_result_does_not_matter(tmp_path):
    won, lost = (
        review_text(tmp_path, heads_up("calls 1350 and is all-in", shown(*end))).decisions[0]
        for end in (("Ks Qs 3h", "Hero"), ("7s 7h 3h", "Rook"))
    )
    assert (won.verdict, won.loss, won.spot, won.advice) == ("best", 0, lost.spot, lost.advice)


def test_every_decision_is_graded_or_explained(example, history):
    actions = sum(move.seat == hand.hero for hand in history.hands for move in hand.moves)
    losses = [-1 if decision.loss is None else decision.loss for decision in example.decisions]
    assert len(example.decisions) + len(example.ungraded) == actions
    assert losses == sorted(losses, reverse=True)
    assert (losses[0] > 0, 0 in losses, losses[-1]) == (True, True, -1)
    assert all(ungraded.reason for ungraded in example.ungraded)
    assert example.assumptions == ("Tournament 1: prizes 45/27/18 USD, from its summary.",)


def test_a_preset_a_repeated_file_and_one_thread_change_no_number(example):
    again = tf.review(HANDS, HANDS, threads=1, budget=0)
    assert [d.loss for d in again.decisions] == pytest.approx([d.loss for d in example.decisions], abs=1e-5)
    assert "repeated" in again.assumptions[-1]


def edit_events(hands, **changes):
    return [replace(hand, tournament=replace(hand.tournament, **changes)) for hand in hands]


def test_a_preset_must_fit_the_header_and_the_finishes(history):
    early = history.hands[:5]
    (stakes, *_) = stakes_of(early, [], ())
    assert (stakes.payouts, stakes.currency, "assumed" in stakes.notes[0]) == ((45, 27, 18), "USD", True)
    for changes in (
        {"table_number": 7},
        {"buy_in": None},
        {"finishes": (Finish("Bot1", 40),)},
        {"finishes": (Finish("Bot1", 5, 12.0),)},
    ):
        assert not stakes_of(edit_events(early, **changes), [], ())[0].payouts


def test_given_payouts_wait_for_the_final_table(history):
    early = edit_events(history.hands[:1], finishes=(Finish("Gone", 40),))
    early = [replace(early[0], setup=replace(early[0].setup, stacks=(1000,) * 9))]
    first, *_, last = stakes_of([*early, *history.hands], [], (5.0, 3.0))
    assert (first.payouts, last.payouts) == ((), (5, 3))
    assert "while other tables are in play" in first.notes[0]


def test_cash_games_ignore_payouts(data):
    result = tf.review(data / "cases/stars-run-it-twice.txt", payouts="50,30,20", budget=0)
    assert {(d.unit, d.currency) for d in result.decisions} == {("chips", "USD")}


def test_one_bad_hand_does_not_cost_the_others(tmp_path):
    good = heads_up("folds", FOLDED)
    result = review_text(tmp_path, good.replace("#1:", "#2:").replace("folds", "checks") + "\n" + good)
    assert len(result.decisions) == 1
    assert "legal: fold or call 1350" in result.skipped[0].reason


def test_the_hero(data):
    assert tf.review(HANDS, hero="bot3", threads=1, budget=0).heroes == ("Bot3",)
    with pytest.raises(tf.InputError, match=r"no hand has the player 'Nobody'.*'Hero'"):
        tf.review(HANDS, hero="Nobody")
    with pytest.raises(tf.InputError, match="do not say whose"):
        tf.review(data / "rules/three-allins.phh")
    with pytest.raises(tf.InputError, match="no hands"):
        tf.review(SUMMARY)


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def test_the_report_stands_alone_and_names_stay_text(cli, tmp_path):
    name = "<img src=x>[red]"
    (tmp_path / "hands.txt").write_text(heads_up("folds", FOLDED, name), "utf-8")
    assert name in cli.text("review", tmp_path / "hands.txt", "--html", tmp_path / "report.html")
    page = Page((tmp_path / "report.html").read_text("utf-8"))
    assert page.tags.count("i") == 2 * 169
    assert {"src", "href"}.isdisjoint(page.attributes)
    assert all(text in page.text for text in (name, "K♥", "USD in prize money"))


def test_the_report_lists_the_leaks_with_links_to_their_hands(example, tmp_path):
    write_report(example, tmp_path / "report.html")
    text, found = (tmp_path / "report.html").read_text("utf-8"), leaks(example.decisions)
    assert len(found) > 1
    assert all(f"{leak.kind}: <b>{leak.tendency}" in text for leak in found)
    first = re.search('href="#(.*?)"', text)[1]
    assert (
        f"Hand {found[0].mistakes[0].hand.id}"
        in text.partition(f'id="{first}"')[2].partition("</summary>")[0]
    )


def test_many_assumptions_are_all_in_the_report_but_folded(example, tmp_path):
    notes = tuple(f"Tournament {number}: graded in chips." for number in range(30))
    write_report(replace(example, assumptions=notes), tmp_path / "report.html")
    header = (tmp_path / "report.html").read_text("utf-8").partition("</header>")[0]
    assert '<details class="fine">' in header
    assert all(note in header for note in notes)


def test_the_report_never_replaces_a_hand_history(cli, tmp_path):
    (kept := tmp_path / "first.txt").write_text("hands")
    assert "would replace" in cli.error("review", "--html", kept, HANDS)
    assert kept.read_text("utf-8") == "hands"


@pytest.mark.parametrize(
    ("name", "payouts"),
    [
        ("NLHE-USD-STT-20-201006.DONturbo.txt", (40,) * 5),
        ("HH20250516 T99999 No Limit Hold_em US$ 1,84 + US$ 0,16.txt", (6,)),
        ("NLHE-9max-Freeroll-MTT-201209.concatenated.partial.txt", ()),
    ],
)
def test_real_tournaments(corpus, name, payouts):
    result = tf.review(corpus / "hands/pokerstars" / name, budget=0)
    assert {decision.spot.payouts for decision in result.decisions} == {payouts}


@pytest.mark.slow
def test_every_real_hand_can_be_reviewed(corpus):
    result = tf.review(*(corpus / "hands" / folder for folder in ("pokerstars", "summaries")), budget=5)
    assert {decision.advice.advisor for decision in result.decisions} == {
        "pushfold",
        "chart",
        "solver",
        "odds",
    }
    assert all((decision.loss or 0) >= 0 for decision in result.decisions)

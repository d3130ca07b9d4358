import pytest

import tankfold as tf
from tankfold.expert import parsing, regions, source
from tankfold.expert.checking import check
from tankfold.expert.source import text_source
from tankfold.expert.strategy import Strategy, load_strategy

BUTTON = "AhTd | stacks 850,3000,4500 | blinds 100/200"
SIX = "stacks 1100,2000,2000,2000,2000,2000 | blinds 100/200"
FLOP = "Ah7h | stacks 100,100 | blinds 1/2 | actions raise 5, call, bet 4 | board As8h2h"


def strategy(text):
    return Strategy(text_source(text), "rules")


def decide(text, spot):
    action = strategy(text).decide(tf.Spot.parse(spot)).action
    return action and action.text()


def holds(condition, spot):
    rules = strategy(f"Call; {condition}")
    assert not rules.warning
    return rules.decide(tf.Spot.parse(spot)).rule is not None


def paper_lines(corpus, table):
    text = next((corpus / "papers").glob("002_*.txt")).read_text("utf-8")
    return text.split(f"\nTable {table}:")[1].split("\n\n")[1] + "\n"


def test_the_papers_lines_load_as_printed(corpus):
    rules, scheme = paper_lines(corpus, 2), paper_lines(corpus, 3)
    alone = strategy(rules)
    assert alone.graph.rules == 3
    assert "line 2: 'Pb FTA Ps9+BB' is not a known fact" in alone.warning
    whole = rules + scheme + "Fact: Pb FTA Ps9+BB; Number of players > 3, Unopened, stack 9+BB\n"
    deep = "| stacks 9,9,9,9,9,9 | blinds 0.5/1"
    decisions = [decide(whole, f"{cards} {deep}") for cards in ("Ah7h", "AhTd", "Ah9d", "Ah6h")]
    assert decisions == ["raise 900", "raise 900", "fold", "fold"]
    assert decide(whole + "Call; Bubble R1", "7h2d | stacks 9,9,9 | blinds 0.5/1 | actions raise 2") == "call"
    for stack, expected in [(4, "fold"), (5, "call"), (6, "call"), (7, "fold")]:
        spot = f"7h7d | stacks {stack},9,9 | blinds 0.5/1"
        assert decide(scheme + "Call; Effective stack 5-6BB, Pair", spot) == expected


@pytest.mark.parametrize(
    ("spot", "true", "false"),
    [
        (
            BUTTON,
            "playerStackInBb = 4, effectiveStackInBb 4, stack > 4.2, stack = 4, stack 3-4BB",
            "stack <= 4",
        ),
        ("AhTd | stacks 900,3000,4500 | blinds 100/200", "playerStackInBb = 5, stack 5+BB", "stack = 4"),
        (BUTTON, "playerPosition = 4, Player position BTN, numberOfPlayers=3, in position", "position UTG"),
        (BUTTON, "higher card A, lower card = T, lower card 10, Offsuit, ATo, A9+, 15%", "Suited OR Pair"),
        (BUTTON, "Unopened, NOT first raise position = BTN, m < 3", "first raise position != BTN"),
        (BUTTON, "position CO-BTN, higher card Q-A, top 20%, Any two, stack under 5", "position = cutoff"),
        (BUTTON, "stack is at least 4, stack less than 4.3, position is button", "position small blind"),
        (f"AhTh | {SIX}", "position UTG, position = 1, Suited, players behind 5, AhTh", "AdTd"),
        (
            "AhTh | stacks 9,9,9,9,9,9,9,9,9,9 | blinds 0.5/1 | actions fold",
            "position UTG+1, position = -2",
            "position LJ",
        ),
        (
            f"AhTh | {SIX} | actions call, raise 600, fold, call",
            "limpers 1, raisers 2, players in 3, raises 1, first raise position HJ, position SB, to call 2.5",
            "Facing all-in",
        ),
        (
            f"AhTh | {SIX} | actions all-in, fold, fold, fold, fold",
            "Facing all-in, all-ins 1, effective stack = 5.5, raiser stack 5.5, first raise position UTG",
            "pot odds < 39",
        ),
        (
            f"AhTh | {SIX} | actions fold, call | labels ,Purple,,,,orange",
            "borderRating = Good limper, big blind rating regular",
            "opponent rating = random",
        ),
        (BUTTON + " | payouts 65,35", "Bubble, paid places 2", "Top pair OR Dry board OR kicker > 2"),
        (
            FLOP,
            "Flop, Top pair, kicker 7, nut flush draw, initiative, in position, Heads-up, pot odds = 22",
            "Gutshot OR Paired board OR Flush possible OR Free",
        ),
    ],
)
def test_facts(spot, true, false):
    assert [condition for condition in true.split(", ") if not holds(condition, spot)] == []
    assert not holds(false, spot)


@pytest.mark.parametrize(
    ("conclusion", "action"),
    [
        ("Raise", "raise 95"),
        ("all in", "raise 95"),
        ("Raise 3x", "raise 12"),
        ("raise to 5.5 bb", "raise 11"),
        ("Raise pot", "raise 22"),
        ("Bet 50%", "raise 13"),
        ("Raise min", "raise 8"),
        ("Raise 1BB", "raise 8"),
        ("Call", "call"),
        ("Check\nCall", "call"),
        ("Fold\nCall", "fold"),
        ("Abstain", None),
        ("", "fold"),
    ],
)
def test_conclusions(conclusion, action):
    assert decide(conclusion, FLOP) == action


@pytest.mark.parametrize(
    "text",
    ["1. Raise; AA\n2) Call; ATo", "Call; Pair OR\nATo and\n(Offsuit,\n\n[AT\nKK])", "Raise; AA,\nCall"],
)
def test_where_a_rule_starts_and_ends(text):
    assert decide(text, BUTTON) == "call"


def test_ranges_with_only_commas_between_them_are_warned_of():
    assert (
        "line 2: no hand is in all of these ranges" in strategy("Call; 20%, A2s+\nRaise; 22+, A2s+").warning
    )


def test_check_stays_certain_beyond_the_bounds_that_it_tells_apart(monkeypatch):
    monkeypatch.setattr(regions, "_MOST_BOUNDS", 2)
    text = "Call; stack < 1, stack > 2\nCall; stack > 4, stack < 5\nCall; stack > 6\nFold; stack > 6, BTN"
    found = [(problem.line.number, problem.text) for problem in check(strategy(text).graph)]
    assert found == [
        (1, "never fires: 'stack < 1' and 'stack > 2' exclude each other"),
        (4, "unknown fact 'BTN'; did you mean 'position = BTN'?"),
        (4, "never fires: rules, line 3 always decides first"),
    ]


def test_a_fold_is_a_check_when_that_is_free():
    free = "7h2d | stacks 9,9 | blinds 1/2 | actions call"
    assert decide("", free) == decide("Fold", free) == decide("Check\nRaise", free) == "check"


def test_the_comma_is_looser_than_or_and_names_may_hold_its_words():
    assert not holds("Pair, Suited OR Offsuit", BUTTON)
    assert holds("Pair AND Suited OR Offsuit", BUTTON)
    rules = "Fact: Push or fold (short); stack < 10\nFact: Not early; position > CO\nFact: ATo; Pair\n"
    assert decide(rules + "Call; push  OR fold(short), not EARLY, NOT ATo", BUTTON) == "call"


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.upper().replace("V1-SCHEME.TXT", "v1-scheme.txt").encode(),
        lambda text: text.replace("\n", " \r\n\r\n\t").replace(";", " ; ").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("cp1252"),
        lambda text: text.replace("<=", "\u2264").replace(" ", "\xa0").encode("utf-16"),
    ],
)
def test_a_version_1_file_as_people_save_it(data, tmp_path, save):
    for file in (data / "rules").iterdir():
        (tmp_path / file.name).write_bytes(save(file.read_text("utf-8")))
    rules = load_strategy(tmp_path / "v1.rgp")
    river = "Ah7h | stacks 9,9 | blinds 1/2 | actions call, check, x, x, x, x | board Ks8d2h3c9c"
    spots = [BUTTON.replace("AhTd", "KhTd"), "8h8d | stacks 100,100 | blinds 1/2", FLOP, river]
    actions = [rules.decide(tf.Spot.parse(spot)).action for spot in spots]
    assert actions == [("raise", 850), ("raise", 5), ("call", 4), None]
    assert not rules.warning


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Rase; AA", "'Rase' is not a conclusion"),
        ("Raise AA", "then a `;`"),
        ("Raise: AA", "is not a conclusion"),
        ("Fact: " + "a or " * 9 + "b; AA", "more parts than the limit"),
        ("Bet; AA", "needs a size"),
        ("Raise 0x; AA", "needs a size above 0"),
        ("Raise; AA; KK", "a rule has one `;`"),
        ("Raise; AA,, KK", "a condition is missing before ','"),
        ("Raise; AA OR", "missing at the end"),
        ("Raise; (AA", "not closed"),
        ("Raise; AA)", "out of place"),
        ("Raise; [AA, KK", "not closed"),
        ("Raise; [AA, KX9]", "unknown range token 'KX9'"),
        ("Raise; [AA:0.5]", "has a weight"),
        ("Raise; stack < many", "not a number"),
        ("Raise; stack <= 7,5", "decimal point"),
        ("Raise; stack", "is a quantity"),
        ("Raise; position = middle", "not one of LJ"),
        ("Raise; " + "(" * 60 + "AA" + ")" * 60, "nested deeper"),
        ("Raise; " + "AA, " * 6000, "longer than the limit"),
        ("Fact: ; AA", "cannot be a fact's name"),
        ("Fact: Good AA", "a `;` must follow"),
        ("Fact: Liar; NOT Liar", "through a NOT"),
        ("X; Numeric; height; Equal; 1", "'height' is not a quantity"),
        ("X; Numeric; stack; About; 1", "'About' is not Equal"),
        ("X; Numeric; stack; Between; 1", "takes two values"),
        ("Version: 2", "format version '2'"),
        ("Include: missing.rgp", "no rule file"),
        ("Include: rules.rgp", "in a loop: rules.rgp > rules.rgp"),
        ("Raise; \0\0A", "not a text file"),
    ],
    ids=lambda value: value[:30],
)
def test_an_error_names_file_line_and_cause(tmp_path, line, cause):
    (tmp_path / "rules.rgp").write_text(f"# first\n\n{line}\nCall; KK\n")
    with pytest.raises(tf.InputError) as error:
        load_strategy(tmp_path / "rules.rgp")
    assert "rules.rgp, line 3: " in str(error.value)
    assert cause in str(error.value)


def test_a_file_that_is_included_twice_is_read_once(tmp_path):
    (tmp_path / "parts").mkdir()
    for level in range(30):
        (tmp_path / f"parts/{level}.rgp").write_text(f"Include {level + 1}.rgp\n" * 2)
    (tmp_path / "parts/30.rgp").write_text("Call; ATo")
    (tmp_path / "top.rgp").write_text('include "parts\\0.rgp"\nInclude: always-fold')
    assert load_strategy(tmp_path / "top.rgp").graph.rules == 1


def test_rules_in_no_file_include_only_shipped_ones(data):
    assert strategy("Include: basic").graph.rules == load_strategy("basic").graph.rules > 0
    with pytest.raises(tf.InputError, match="no rule file"):
        strategy(f"Include: {data / 'rules/v1.rgp'}")


def test_text_that_looks_like_code_is_only_a_name(tmp_path):
    rules = strategy(f"Raise; __import__ 'os'.mkdir '{tmp_path / 'ran'}'")
    assert rules.decide(tf.Spot.parse(BUTTON)).action.kind == "fold"
    assert "not a known fact" in rules.warning


@pytest.mark.parametrize(
    ("module", "limit"),
    [(source, f"MAX_{name}") for name in ("LINES", "RAW_LINES", "BYTES", "FILES")]
    + [(parsing, "MAX_CONDITIONS"), (parsing, "MAX_DIFFERENT")],
)
def test_limits(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(tf.InputError, match="limit of 1"):
        load_strategy("basic")

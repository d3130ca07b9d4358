"""Files as people save them, archives, and the limits on both."""

import bz2
import gzip
import lzma
import random
import re

import pytest
from archives import tarred, zipped

from tankfold.base.errors import InputError
from tankfold.formats import limits, sources
from tankfold.formats.reading import Skipped, read_hands, scan

MAIL = "From: support@example.com\nSubject: Your hands\nContent-Type: text/plain; charset=utf-8\n\nHello,\n\n"
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "big-endian utf-16": lambda text: text.encode("utf-16-be"),
    "utf-16 with an odd byte count": lambda text: text.encode("utf-16")[:-1],
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank lines and indents": lambda text: text.replace("\n", " \n\n  "),
    "no blank lines": lambda text: re.sub("\n+", "\n", text).rstrip(),
    "mail": lambda text: MAIL + text,
    "padding": lambda text: text + "\0" * 100,
}


@pytest.mark.parametrize(
    "file", ["cases/stars-side-pot-uncalled-euro.txt", "formats/cash.phh", "formats/summary.txt"]
)
@pytest.mark.parametrize("how", SAVED)
def test_every_way_of_saving_gives_the_same(data, reader, file, how):
    text = (data / file).read_text("cp1252" if "euro" in file else "utf-8")
    assert reader.one(SAVED[how](text)) == reader.one(text)


def test_a_quoted_mail(case, reader):
    assert reader.one(re.sub("(?m)^", "> ", case("bounty"))) == reader.one(case("bounty"))


@pytest.mark.parametrize("mark", [",", ".", "'", " ", "\xa0"])
def test_thousands_marks(case, reader, mark):
    header, _, body = case("big-blind-ante").partition("button")
    marked = header + "button" + re.sub(r"(\d)(\d{3})\b", rf"\1{mark}\2", body)
    assert reader.one(marked) == reader.one(case("big-blind-ante"))


@pytest.mark.parametrize("spelling", [r"€\1\2", r"\1\2 €"])
def test_decimal_commas(case, reader, spelling):
    text = case("side-pot-uncalled-euro")
    commas = re.sub(r"€(\d+)((?:,\d\d)?)", spelling, re.sub(r"(\d)\.(\d)", r"\1,\2", text))
    assert reader.one(commas) == reader.one(text)


def test_joined_files_of_different_encodings(case, reader):
    text = case("side-pot-uncalled-euro")
    assert reader.items(text.encode("cp1252") + text.encode("utf-8-sig")) == [reader.one(text)] * 2


def test_a_file_of_many_chunks(case, reader):
    text = case("side-pot-uncalled-euro").replace("\n", "\r\n")
    items = reader.items((text * 200 + text[:300]).encode("utf-16"))
    assert items[:-1] == [reader.one(text)] * 200
    assert items[-1].line == 200 * text.count("\n") + 1


@pytest.mark.parametrize(
    "pack",
    [
        zipped,
        tarred,
        lambda files: gzip.compress(tarred(files)),
        lambda files: bz2.compress(tarred(files)),
        lambda files: lzma.compress(tarred(files)),
        lambda files: tarred({"inner.zip": zipped(files)}),
        lambda files: zipped({"inner.tgz": gzip.compress(tarred(files))}),
    ],
)
def test_archives_are_read_without_unpacking(case, reader, pack):
    files = {
        "../a.txt": case("bounty").encode(),
        "b/notes": b"milk",
        "__MACOSX/._a.txt": b"\0",
        "c.gz": gzip.compress(case("odd-names").encode()),
    }
    first, notes, second = reader.items(pack(files))
    assert (first.id, second.id) == ("900000000501", "900000000101")
    assert notes.file.endswith("!b/notes")
    assert list(reader.path.parent.iterdir()) == [reader.path]


def test_folders_are_read_in_order(case, tmp_path):
    for name, file in [("odd-names", "b/2.txt"), ("bounty", "a/deep/1"), ("run-it-twice", ".git/3.txt")]:
        (tmp_path / file).parent.mkdir(parents=True)
        (tmp_path / file).write_text(case(name), "utf-8")
    assert [hand.id for hand in read_hands(tmp_path).hands] == ["900000000501", "900000000101"]


def test_a_cut_off_archive_gives_the_hands_before_the_cut(case, reader):
    packed = gzip.compress(case("bounty").encode() * 300, compresslevel=0)
    *hands, _, fault = reader.items(packed[:-1000])
    assert len(hands) > 200
    assert "damaged or cut off" in fault.reason
    assert "damaged or cut off" in reader.refusal(zipped({"a": case("bounty")})[:-30]).reason


def test_a_damaged_member_costs_only_itself(case, reader):
    packed = bytearray(zipped({"a": case("bounty"), "b": case("odd-names")}))
    packed[100] ^= 0xFF
    assert [isinstance(item, Skipped) for item in reader.items(bytes(packed))] == [True, False]


@pytest.mark.parametrize(
    "pack", [zipped, lambda files: gzip.compress(tarred(files)), lambda f: gzip.compress(f["a"])]
)
def test_an_archive_may_expand_only_so_far(case, reader, monkeypatch, pack):
    monkeypatch.setattr(sources, "FREE_BYTES", 0)
    items = reader.items(pack({"a": case("bounty").encode() + b" " * 3_000_000}))
    assert "beyond the limit" in items[-1].reason


@pytest.mark.parametrize("pack", [zipped, tarred, lambda files: lzma.compress(tarred(files))])
def test_a_damaged_archive_never_crashes(case, reader, pack):
    rng, packed = random.Random(0), pack({"a": case("bounty").encode(), "b": zipped({"c": case("bounty")})})
    for _ in range(200):
        damaged = bytearray(packed)
        damaged[rng.randrange(min(len(packed), 3000))] = rng.randrange(256)
        hands = [item for item in reader.items(bytes(damaged)) if not isinstance(item, Skipped)]
        assert all(hand.net == (2050, -1825, -225) for hand in hands)


def test_an_archive_that_asks_for_too_much_memory_costs_only_itself(case, reader, monkeypatch):
    def refuse(self, size):
        raise MemoryError

    packed = tarred({"a.xz": lzma.compress(b"text"), "b": case("bounty").encode()})
    monkeypatch.setattr(lzma.LZMAFile, "read", refuse)
    skipped, hand = reader.items(packed)
    assert "more memory" in skipped.reason
    assert hand.id == "900000000501"


def test_archives_may_nest_only_so_deep(case, reader):
    content = case("bounty")
    for _ in range(limits.MAX_LAYERS):
        content = zipped({"inner": content})
    assert reader.one(content).id == "900000000501"
    assert "nested deeper" in reader.refusal(zipped({"inner": content})).reason


@pytest.mark.parametrize(
    ("filler", "cause"),
    [("x" * 10**6, "line 11 is longer than"), ("chat\n" * 200_000, "text is longer")],
    ids=["line", "hand"],
)
def test_an_oversized_hand_costs_only_itself(case, reader, filler, cause):
    first, second = reader.items(
        case("bounty").replace("*** HOLE", filler + "\n*** HOLE") + case("odd-names")
    )
    assert cause in first.reason
    assert second.id == "900000000101"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b"Buy milk\n", "not a hand history in a supported format: it starts with 'Buy milk'"),
        (bytes(range(256)) * 9, "it is not text"),
        (b"Rar!\x1a\x07\x00", "a RAR archive"),
        ("Mano n.º 900000000001 de PokerStars: Hold'em No Limit\n", "another language"),
        (
            "PokerStars Hand #900000000001: Hold'em No Limit (1/2)\n" + "Platz 1: Ulla (9 in Chips)\n" * 6,
            "another language",
        ),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read_says_why(reader, content, cause):
    assert cause in reader.refusal(content).reason
    with pytest.raises(InputError, match=rf"hands.txt, line 1.*{re.escape(cause)}"):
        read_hands(reader.path)


def test_a_missing_path_is_refused_before_anything_is_read(data, tmp_path):
    with pytest.raises(InputError, match=r"cannot read .*absent\.txt"):
        scan([data / "cases", tmp_path / "absent.txt"])
    with pytest.raises(InputError, match="there are no files"):
        read_hands(tmp_path)


def test_a_tar_from_before_posix(case, reader):
    packed = bytearray(tarred({"a": case("bounty").encode()}))
    packed[148:156], packed[257:265] = b" " * 8, bytes(8)
    packed[148:156] = b"%6o\0 " % sum(packed[:512])
    assert reader.one(bytes(packed)) == reader.one(case("bounty"))


@pytest.mark.parametrize("stray", ["variant = the usual one", "STATE:1:fine", "800000100 1 1 4 3/65"])
def test_a_stray_line_does_not_choose_the_format(case, reader, stray):
    hand = reader.one(case("bounty"))
    assert reader.one(f"{stray}\n{case('bounty')}") == hand
    assert reader.items(f"{case('bounty')}\n{stray}\n{case('bounty')}") == [hand, hand]


@pytest.mark.parametrize("copies", [1, 70], ids=["one chunk", "several"])
def test_files_of_different_sites_joined(case, data, reader, copies):
    others = [(data / "formats" / name).read_text("utf-8") for name in ("cash.phh", "acpc/limit.log")]
    texts = [case("bounty") * copies, others[0], case("odd-names"), others[1], case("bounty")]
    for parts in (texts, texts[::-1], texts[1:]):
        assert reader.items("\n".join(parts)) == [item for text in parts for item in reader.items(text)]


def test_a_joined_part_without_a_readable_hand_is_reported(case, reader):
    *_, fault = reader.items(case("bounty") + "\nvariant = 'NT'\n" + "antes = [\n" * 6)
    assert "looks like the format phh" in fault.reason


def test_a_log_without_hands_is_reported(reader):
    assert "has no hands" in reader.refusal("# name/game/hands/seed duel a.game 3 7\n").reason


def test_a_joined_file_without_a_last_line_end(case, data, reader):
    other = (data / "formats/acpc/limit.log").read_text("utf-8").splitlines()[1]
    assert reader.items(f"{case('bounty')}\n{other}") == [reader.one(case("bounty")), reader.one(other)]


@pytest.mark.parametrize("harm", ["header", "cut at a header", "cut in a header"])
def test_a_tar_that_loses_a_member_says_so(case, reader, harm):
    files = {name: case(name).encode() for name in ("bounty", "odd-names", "run-it-twice")}
    packed, hands = tarred(files), list(map(reader.one, files.values()))
    at = packed.index(b"odd-names")
    rest = {"header": b"x" + packed[at + 1 :], "cut at a header": b"", "cut in a header": b"odd"}
    *read, fault = reader.items(packed[:at] + rest[harm])
    assert read == (hands[::2] if harm == "header" else hands[:1])
    assert "damaged or cut off" in fault.reason


def test_joined_tars_are_both_read(case, reader):
    assert reader.items(tarred({"a": case("bounty").encode()}) * 2) == [reader.one(case("bounty"))] * 2


def test_a_zip_that_loses_a_member_says_so(case, reader):
    packed = bytearray(zipped({"a": case("bounty"), "b": case("odd-names")}))
    packed[packed.index(b"PK\1\2") + 32] = 200  # the first entry's comment now swallows the second
    hand, fault = reader.items(bytes(packed))
    assert hand == reader.one(case("bounty"))
    assert "files in it may be missing" in fault.reason

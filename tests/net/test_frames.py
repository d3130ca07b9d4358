from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tankfold.net.serve.frames import BadFrame, Parser, frame
from tankfold.net.serve.messages import Kind, encode

_PIECES = st.sampled_from(
    [b"\xff", b"\xfe", b"\xfd", b"\xdd", b"\xdf", b"a", b"b" * 2047, frame(b"\xfd\xff")]
)


@given(st.lists(_PIECES).map(b"".join), st.lists(st.integers(0, 9000)))
def test_any_bytes_parse_alike_however_they_are_split(stream, cuts):
    parser, edges = Parser(), [0, *sorted(cut % (len(stream) + 1) for cut in cuts), len(stream)]
    pieces = [stream[start:end] for start, end in pairwise(edges)]
    assert [found for piece in pieces for found in parser.feed(piece)] == Parser().feed(stream)


@given(st.lists(st.binary(max_size=50) | st.just(bytes(range(256)))))
def test_messages_come_back_byte_by_byte(messages):
    parser, stream = Parser(), b"".join(map(frame, messages))
    assert [found for byte in stream for found in parser.feed(bytes([byte]))] == messages


@pytest.mark.parametrize(("byte", "most"), [(b"a", 4094), (b"\xff", 2047)])
def test_a_frame_has_at_most_4096_bytes(byte, most):
    assert Parser().feed(frame(byte * most)) == [byte * most]
    too_long, following = Parser().feed(frame(byte * (most + 1)) + frame(b"next"))
    assert (too_long.is_oversized, following) == (True, b"next")


@pytest.mark.parametrize("bad", [b"junk\xfe", b"\xffcut", b"\xff\xfda\xfe", b"\xffa\xfd\xfe"])
def test_a_fault_is_given_once_and_spares_the_next_frame(bad):
    fault, following = Parser().feed(bad + frame(b"next"))
    assert (type(fault), following) == (BadFrame, b"next")


def test_the_bytes_of_version_1_stay_as_they_are():
    assert encode(Kind.HELLO, 1, "é").hex(" ") == "ff 01 00 00 01 c3 a9 fe"
    assert encode(Kind.SETHANDRANK, 127.5).hex(" ") == "ff 20 08 40 5f e0 00 00 00 00 00 fe"
    assert encode(Kind.PLAYERNAME, 0xFE, "").hex(" ") == "ff 10 03 fd de fe"

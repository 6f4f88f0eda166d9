"""The record file: whole, cut short, edited, or from a newer version."""

import random

import pytest
from msgspec.structs import replace

from ropjarka_protocol.codec import encode
from ropjarka_protocol.crypto.group import encode_scalar
from ropjarka_protocol.crypto.masked import card_points
from ropjarka_protocol.record import (
    HEADER,
    MAGIC,
    BadRecord,
    CutShort,
    NewerRecord,
    pack,
    read_record,
)
from tests.support.cheats import CATALOGUE
from tests.support.rigged import contents, stopped


def refusal(data, **options):
    with pytest.raises(BadRecord) as error:
        read_record(data, **options)
    return error.value


def starts(table):
    offsets = [len(HEADER)]
    for item in table.items:
        offsets.append(offsets[-1] + len(pack(item)))
    return offsets


def test_a_record_reads_back_to_the_same_log_and_reports_its_progress():
    table, done = stopped("end", deals=1), []
    assert contents(read_record(table.record(), progress=done.append)) == contents(table.log)
    assert read_record(table.record(), own=True).match == table.match
    assert done == starts(table)[1:]


@pytest.mark.parametrize("own", [False, True])
@pytest.mark.parametrize("name", ["a deck with a foreign card", "a card marked with a small order"])
def test_a_record_that_ends_in_a_cheat_gives_the_verdict_again(name, own):
    table, entry = CATALOGUE[name].attempt()
    verdict = table.log.examine(entry).match.verdict
    assert read_record(table.record() + pack(entry), own).match.verdict == verdict


def test_a_strangers_record_has_every_proof_checked():
    table, entry = CATALOGUE["a deck with a foreign card"].attempt()
    table.log.add(entry, proven=True)
    table.write(table.honest_body())
    data = table.record()
    assert "at entry 10" in str(refusal(data))
    assert read_record(data, own=True).match == table.match


def test_a_cut_anywhere_says_where_and_keeps_what_came_before():
    table = stopped("2 commit")
    data, offsets = table.record(), starts(table)
    for size in range(len(HEADER)):
        assert str(refusal(data[:size])) == "The record is cut short in its header."
    for number, start in enumerate(offsets[:-1]):
        for size in range(start + (number > 0), offsets[number + 1]):
            error = refusal(data[:size])
            assert (type(error), error.values) == (CutShort, {"number": number, "offset": start})
            assert (error.offset, error.log.match.length if error.log else 0) == (start, number)


def test_no_edit_of_any_byte_passes():
    table, rng = stopped("2 commit"), random.Random(0)
    data, offsets = table.record(), starts(table)
    for place in range(len(data)):
        edited = bytearray(data)
        edited[place] ^= 1 << rng.randrange(8)
        error = refusal(bytes(edited))
        if place >= len(HEADER):
            assert error.offset == max(start for start in offsets if start <= place)
            assert f"entry {offsets.index(error.offset)}" in str(error)


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ([0, 1, 3], "at entry 2, byte {}. An entry before it is missing."),
        ([0, 2, 1], "at entry 1, byte {}. An entry before it is missing."),
        ([0, 1, 1], "at entry 2, byte {}. It is there twice."),
        ([0, 1, 0], "at entry 2, byte {}. It is there twice."),
        ([1, 2], "at entry 0, byte {}. The bytes are not a valid message."),
    ],
    ids=["removed", "swapped", "repeated", "founded twice", "no charter"],
)
def test_entries_cannot_be_removed_moved_or_repeated(order, why):
    items = stopped("0 open").items
    error = refusal(HEADER + b"".join(pack(items[index]) for index in order))
    assert str(error) == "The record is damaged or edited " + why.format(error.offset)


def test_a_huge_length_is_refused_before_it_is_read():
    assert "It is too large." in str(refusal(HEADER + b"\xff" * 100))


@pytest.mark.parametrize("data", [b"hello", b"PK\3\4" * 99, MAGIC + bytes(4)], ids=len)
def test_another_kind_of_file_is_called_so(data):
    assert str(refusal(data)) == "This is not a Ropjärka match record."


def test_a_newer_format_or_protocol_says_which():
    error = refusal(MAGIC + (3).to_bytes(4, "big") + b"whatever comes")
    assert isinstance(error, NewerRecord)
    assert "format 3, from a newer Ropjärka" in str(error)
    signed_charter = replace(stopped("0 commit").items[0], data=encode([7, "whatever comes"]))
    assert "protocol version 7" in str(refusal(HEADER + pack(signed_charter)))


def test_until_the_reveal_a_record_holds_no_key_and_no_face():
    table = stopped("0 reveal")
    keys = [key for seat in stopped("end").match.sheet[0].revealed for key in seat]
    assert not any(s in table.record() for s in (*map(encode_scalar, keys), *card_points()))
    finished = stopped("end").record()
    assert all(encode_scalar(key) in finished for key in keys)
    assert not any(table.at(seat)._secret in finished for seat in range(4))

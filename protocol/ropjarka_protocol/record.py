"""The record file: a header, then the log's items in the order they were accepted.

It only ever grows, holds no secret, and is safe to share.
"""

from collections.abc import Callable

from .charter import SignedCharter
from .codec import Malformed, decode, framed
from .entries import LARGEST_ENTRY
from .errors import N_, Explained
from .log import Dropped, Item, Log

FORMAT = 2
MAGIC = b"ROPJARKA RECORD\n"
HEADER = MAGIC + FORMAT.to_bytes(4, "big")
LARGEST_ITEM = LARGEST_ENTRY + 128
LARGEST_RECORD = 128 * 1024 * 1024
_ENTRY_START = b"\x93\xa6signed"


class BadRecord(Explained):
    """`log` is what was sound before the fault, if anything, and `offset` is where that ends.

    A value named `why` is another `Explained`.
    """

    log: Log | None = None
    offset = 0


class CutShort(BadRecord):
    """The file ends inside an item, as after a power cut."""


class NewerRecord(BadRecord):
    """A later release wrote it."""


def pack(item: Item) -> bytes:
    return framed(item)


def read_record(
    data: bytes, own: bool = False, progress: Callable[[int], object] | None = None
) -> Log:
    """The log in a record, or `BadRecord`. `progress` is told how many bytes are done.

    In our `own` record, chain and signatures are checked but proofs are not checked again, except
    in an entry that no other follows at once: only such a one can have been found false.
    """
    _check_header(data)
    log, offset, number = None, len(HEADER), 0
    try:
        while log is None or offset < len(data):
            log, offset = _read_item(log, data, offset, number, own)
            number += 1
            if progress:
                progress(offset)
    except BadRecord as error:
        error.log, error.offset = log, offset
        raise
    return log


def _check_header(data: bytes) -> None:
    if len(data) < len(HEADER) and HEADER.startswith(data):
        raise CutShort(N_("The record is cut short in its header."))
    if not data.startswith(MAGIC) or len(data) > LARGEST_RECORD:
        raise BadRecord(N_("This is not a Ropjärka match record."))
    version = int.from_bytes(data[len(MAGIC) : len(HEADER)], "big")
    if version > FORMAT:
        raise NewerRecord(
            N_("The record is in format {version}, from a newer Ropjärka. Update to read it."),
            version=version,
        )
    if version == 0 or len(data) < len(HEADER):
        raise BadRecord(N_("This is not a Ropjärka match record."))


def _read_item(
    log: Log | None, data: bytes, offset: int, number: int, own: bool
) -> tuple[Log, int]:
    size = int.from_bytes(data[offset : offset + 4], "big")
    end = offset + 4 + size
    try:
        if size > LARGEST_ITEM:
            raise Malformed(N_("It is too large."))
        if end > len(data):
            raise CutShort(
                N_("The record is cut short in entry {number}, which starts at byte {offset}."),
                number=number,
                offset=offset,
            )
        item = decode(data[offset + 4 : end], SignedCharter if log is None else Item)
        if log is None:
            return Log(item), end
        log.add(item, proven=own and data.startswith(_ENTRY_START, end + 4), branching=True)
    except (Malformed, Dropped) as why:
        raise BadRecord(
            N_("The record is damaged or edited at entry {number}, byte {offset}. {why}"),
            number=number,
            offset=offset,
            why=why,
        ) from None
    return log, end

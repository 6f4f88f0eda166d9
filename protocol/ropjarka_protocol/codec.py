"""msgpack in and out. Every value has one spelling, and only typed values come out."""

from functools import cache
from typing import Annotated, Any

import msgpack
import msgspec

from .errors import N_, Explained

LONGEST_LIST = 256

Hash = Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)]
Signature = Annotated[bytes, msgspec.Meta(min_length=64, max_length=64)]
Nonce = Annotated[bytes, msgspec.Meta(min_length=16, max_length=16)]
Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
Place = Annotated[int, msgspec.Meta(ge=0, le=3)]


class Malformed(Explained):
    """Bytes that are not what they should be."""


class Fields(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """Travels as the list of its fields."""


class Tagged(Fields, frozen=True, tag=str.lower):
    """Travels as a list: its name in lower case, then its fields."""


def encode(value: object) -> bytes:
    return bytes(msgpack.packb(msgspec.to_builtins(value, builtin_types=(bytes,))))


def framed(value: object) -> bytes:
    """With its length in front, as on a link and in a record."""
    data = encode(value)
    return len(data).to_bytes(4, "big") + data


def decode(data: bytes, schema: Any) -> Any:
    """A value of the schema's type, or `Malformed`."""
    try:
        plain = msgpack.unpackb(data, max_array_len=LONGEST_LIST, max_map_len=0, max_ext_len=0)
        value = msgspec.convert([plain], _holder(schema), strict=True, builtin_types=(bytes,)).value
    except (ValueError, msgpack.UnpackException, msgspec.ValidationError) as error:
        raise Malformed(N_("The bytes are not a valid message.")) from error
    if encode(value) != data:
        raise Malformed(N_("The bytes are not a valid message."))
    return value


@cache
def _holder(schema: Any) -> Any:
    """msgspec works a union out anew at every call, but remembers the fields of a struct."""
    return msgspec.defstruct("Holder", [("value", schema)], array_like=True)

"""An error as a sentence in the player's language."""

import errno
import os

from ropjarka_protocol.errors import N_, Explained

from ..i18n import _, language

# The refusals that players meet. By number, since each system words them in its own English.
SYSTEM_CAUSES = {
    errno.ENOENT: N_("No such file or directory"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.EEXIST: N_("File exists"),
    errno.ENAMETOOLONG: N_("File name too long"),
    errno.EACCES: N_("Permission denied"),
    errno.EPERM: N_("Operation not permitted"),
    errno.EROFS: N_("Read-only file system"),
    errno.ENOSPC: N_("No space left on device"),
    errno.EDQUOT: N_("Disk quota exceeded"),
    errno.EFBIG: N_("File too large"),
    errno.EIO: N_("Input/output error"),
    errno.EBUSY: N_("Device or resource busy"),
    errno.EMFILE: N_("Too many open files"),
    errno.ELOOP: N_("Too many levels of symbolic links"),
    errno.EINVAL: N_("Invalid argument"),
}


def system_cause(english: str) -> str:
    """What `os.strerror` said. In another language, a rare cause is given by its number."""
    if language() == "en":
        return english
    codes = [code for code in errno.errorcode if os.strerror(code) == english]
    if len(codes) != 1:  # Windows has one wording for many numbers
        return _("an unknown error")
    return _(SYSTEM_CAUSES.get(codes[0], N_("system error {code}"))).format(code=codes[0])


def explain(error: Explained) -> str:
    values = {name: _translated(name, value) for name, value in error.values.items()}
    sentence = _(error.template).format(**values)
    return sentence[:1].upper() + sentence[1:] if error.template.startswith("{card}") else sentence


def _translated(name: str, value: object) -> object:
    if isinstance(value, Explained):
        return explain(value)
    if name == "cause":
        return system_cause(str(value))
    if name in ("suit", "card"):
        # Not at the top: `--help` speaks through this module, and should not load the rules.
        from ropjarka_protocol.rules.cards import SUIT_NAMES
        from ropjarka_protocol.rules.notation import parse_card

        from .cards import card_name, suit_name

        text = str(value)
        return card_name(parse_card(text)) if name == "card" else suit_name(SUIT_NAMES.index(text))
    return value

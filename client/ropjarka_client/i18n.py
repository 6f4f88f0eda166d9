"""The language that the program speaks. English is the source; `locale/` holds the rest."""

import gettext
import locale
import os
from pathlib import Path

LANGUAGES = {"sv": "Svenska", "en": "English"}
DOMAIN = "ropjarka"
CATALOGUES = Path(__file__).with_name("locale")

_language = "en"
_catalogue = gettext.NullTranslations()


def system_language() -> str:
    """Unix and macOS terminals name it in the environment, and Windows in the C locale."""
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "sv" if name.lower().startswith(("sv", "swedish")) else "en"


def set_language(code: str | None) -> None:
    """None is the system's."""
    global _language, _catalogue
    _language = code or system_language()
    _catalogue = gettext.translation(DOMAIN, CATALOGUES, [_language], fallback=True)


def language() -> str:
    return _language


def _(template: str) -> str:
    return _catalogue.gettext(template) if template else ""


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)

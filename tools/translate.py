"""Brings the Swedish catalogue, and the rules pages made from it, up to date with the source.

Run `python -m tools.translate`, fill in each empty `msgstr` that it lists, and run it again.
"""

import ast
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog

from ropjarka_client import i18n
from ropjarka_client.words import rulebook

ROOT = Path(__file__).parent.parent
PACKAGES = "protocol/ropjarka_protocol", "ropjarka_net", "client/ropjarka_client"
SOURCE = i18n.CATALOGUES / "sv" / "LC_MESSAGES" / f"{i18n.DOMAIN}.po"
COMPILED = SOURCE.with_suffix(".mo")
RULES_PAGES = {"en": ROOT / "docs" / "rules.md", "sv": ROOT / "docs" / "regler.md"}

Text = str | tuple[str, str]  # a pair is a singular and its plural


def marked_in(code: str) -> Iterator[Text]:
    """Babel's own extractor misses calls inside f-strings on Python 3.11."""
    calls = (runner for runner in ast.walk(ast.parse(code)) if isinstance(runner, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = call.func.id if isinstance(call.func, ast.Name) else None
        match name, call.args:
            case "_" | "N_", [ast.Constant(str(text))]:
                yield text
            case "ngettext", [ast.Constant(str(one)), ast.Constant(str(many)), _]:
                yield one, many


def source_files() -> list[Path]:
    return [path for package in PACKAGES for path in sorted((ROOT / package).rglob("*.py"))]


def marked() -> dict[Text, str]:
    """Each text to translate, with the first file that has it."""
    found: dict[Text, str] = {}
    for path in source_files():
        for text in marked_in(path.read_text("utf-8")):
            found.setdefault(text, path.relative_to(ROOT).as_posix())
    return found


def read_catalogue() -> Catalog:
    with SOURCE.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    data = io.BytesIO()
    mofile.write_mo(data, catalogue, use_fuzzy=False)
    return data.getvalue()


def untranslated(catalogue: Catalog) -> list[Text]:
    def done(text: Text) -> bool:
        message = catalogue.get(text)  # type: ignore[arg-type]
        if message is None or message.fuzzy:
            return False
        return all(message.string) if message.pluralizable else bool(message.string)

    return [text for text in marked() if not done(text)]


def rules_page(language: str) -> str:
    i18n.set_language(language)
    return rulebook.markdown()


def main() -> int:
    catalogue = read_catalogue()
    known = {message.id: message for message in catalogue if message.id}
    for text in known:
        catalogue.delete(text)
    for text, file in marked().items():
        old = known.get(text)
        empty = ("", "") if isinstance(text, tuple) else ""
        flags = ["fuzzy"] if old and old.fuzzy else []
        catalogue.add(text, old.string if old else empty, [(file, 0)], flags)
    with SOURCE.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, include_lineno=False)
    COMPILED.write_bytes(compiled(read_catalogue()))
    for language, page in RULES_PAGES.items():
        page.write_text(rules_page(language), "utf-8", newline="\n")
    missing = untranslated(catalogue)
    for text in missing:
        print(f"untranslated: {text!r}")
    return bool(missing)


if __name__ == "__main__":
    sys.exit(main())

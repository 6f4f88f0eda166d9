"""sudo python -m benchmarks.waits [PART...], from the repository's root, on a quiet machine."""

import compileall
import sys
import tempfile
from pathlib import Path

from tests.support.clients import ROOT

from .cards import cpu, deal, keys
from .long_match import long_match
from .many_matches import many_matches
from .starts import start, table

parts = {part.__name__: part for part in (deal, cpu, keys, start, table, long_match, many_matches)}
for package in "protocol", "ropjarka_net", "client":
    compileall.compile_dir(ROOT / package, quiet=1)  # as an install does
for name in sys.argv[1:] or parts:
    with tempfile.TemporaryDirectory() as folder:
        parts[name](Path(folder))

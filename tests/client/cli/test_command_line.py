import json
import os
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from ropjarka_client.cli.arguments import parse
from ropjarka_client.cli.options import COMMANDS, OPTIONS
from ropjarka_client.plain.vocabulary import Word
from ropjarka_client.session.settings import Settings, load_settings
from ropjarka_net.storage.home import Home

COMMAND = sys.executable, "-m", "ropjarka_client"
SOLO = *COMMAND, "solo", "--plain", "--pace", "0", "--level", "easy"
DOCS = Path(__file__).parents[3] / "docs"


def write_settings(home, data):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_bytes(data)


def test_options_go_before_or_after_the_command():
    after = parse(["host", "--bots", "2", "--pace", "0,5", "--plain", "--level", " Lätt"])
    assert parse(["--pace=0.5", "--plain", "--bots", "2", "HOST", "--level", "easy"]) == after
    assert (after.command, after.bots, after.pace, after.level) == ("host", 2, 0.5, "easy")
    assert parse(["--name", "solo", "join", "Åsas", "--plain", "kök"]).argument == "Åsas kök"
    assert parse(["--level", "latt"]).level == "easy" and parse(["join", ""]).argument is None
    assert parse(["verify", "--", "-odd"]).argument == "-odd"


@pytest.mark.parametrize(
    ("line", "code", "names"),
    [
        ("--plian", 2, "did you mean --plain?"),
        ("solo -x", 2, "no option “-x”"),
        ("hsot", 2, "did you mean host?"),
        ("poker", 2, "no command “poker”"),
        ("solo --bots 1", 2, "--bots does not go with"),
        ("solo now", 2, "“now” is one word too many"),
        ("solo --deals", 2, "--deals needs a value"),
        ("solo --plain=yes", 2, "--plain takes no value"),
        ("solo --deals 0", 2, "from 1 to 1000"),
        ("solo --deals 1.5", 2, "from 1 to 1000"),
        ("host --bots 4", 2, "from 0 to 3"),
        ("host --port 70000", 2, "from 0 to 65535"),
        ("solo --pace nan", 2, "from 0 to 60"),
        ("solo --pace inf", 2, "from 0 to 60"),
        ("solo --pace -1", 2, "from 0 to 60"),
        ("solo --autoplay hard", 2, "easy, normal, strong"),
        ("--lang de", 2, "sv, en"),
        ("solo --name \x1b", 2, "1 to 20 characters"),
        (f"host --table {'x' * 33}", 2, "1 to 32 characters"),
        ("\x1b[2Jwipe", 2, "no command “[2jwipe”"),
        ("--lang sv solo --deals x", 2, "ett heltal från 1 till 1000"),
        ("solo", 1, "needs a terminal"),
        ("--plain --autoplay easy", 2, "needs a command"),
        ("verify", 2, "which record"),
        ("verify ", 2, "which record"),
        ("verify missing", 1, "Cannot read missing"),
        ("verify missing --lang sv", 1, "filen eller mappen finns inte"),
        ("verify .", 1, "Cannot read ."),
        ("replay --plain", 1, "No match has been played"),
    ],
)
def test_bad_input_gets_one_sentence_and_changes_nothing(line, code, names, ropjarka, home):
    run = ropjarka(*line.split(" "))
    assert (run.code, run.out, run.err.count("\n")) == (code, "", 1)
    assert names in run.err and not home.exists()


@pytest.mark.parametrize("language", ["en", "sv"])
def test_help_covers_each_command_and_fits_the_screen(language, ropjarka):
    for name, command in COMMANDS.items():
        run = ropjarka("--lang", language, name, "-h")
        assert run.code == 0 and all(option in run.out for option in command.options)
        assert max(map(len, run.out.splitlines())) < 80
    overview = ropjarka("--help", "--lang", language).out
    assert all(f"  {name} " in overview for name in COMMANDS)
    assert max(map(len, overview.splitlines())) < 80
    assert overview.startswith("Användning" if language == "sv" else "Usage")


def test_help_loads_nothing_heavy():
    code = "import sys, ropjarka_client.cli.main as c; c.main(['--help']); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "Usage:" in loaded and not loaded & {
        "nacl",
        "cryptography",
        "prompt_toolkit",
        "zeroconf",
    }


def test_a_fault_of_our_own_is_one_sentence_and_goes_in_the_debug_log(home):
    home.mkdir()
    code = (
        "import ropjarka_client.cli.main as c; c.help_text = None; raise SystemExit(c.main(['-h']))"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert run.returncode == 1 and run.stderr.count(b"\n") == 1 and b"of its own" in run.stderr
    assert "TypeError" in (home / "debug.log").read_text("utf-8")


def test_the_version(ropjarka):
    assert ropjarka("--version").out == f"Ropjärka {version('ropjarka')}, protocol 2\n"


def test_the_manual_has_every_command_option_and_word():
    manual = "".join((DOCS / page).read_text("utf-8") for page in ("commands.md", "plain.md"))
    names = [*(f"ropjarka {name}" for name in COMMANDS), *OPTIONS, *(w.spellings[0] for w in Word)]
    assert [name for name in names if f"`{name}" not in manual and f" {name}`" not in manual] == []


def test_name_language_and_level_are_remembered(solo, ropjarka, home):
    solo("quit", options=("--lang", "sv"))
    assert load_settings(Home()) == Settings("Åsa", "sv", False, "easy")
    assert "Du är Åsa" in ropjarka("resume", "--plain", typed=["hand", "quit"]).out
    assert ropjarka("history", "--lang", "en").out.startswith("Matches")
    assert json.loads((home / "settings.json").read_text("utf-8"))["language"] == "sv"


def test_settings_as_people_save_them(home):
    text = '{\r\n"name": " A\u030asa ", "language": "SV ", "level": "Strong"}\r\n'
    write_settings(home, text.encode("utf-8-sig"))
    assert load_settings(Home()) == Settings("Åsa", "sv", False, "strong")
    write_settings(home, '{"language": "Svenska", "level": "lätt"}'.encode())
    assert load_settings(Home()) == Settings(None, "sv", False, "easy")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"{", "settings.json"),
        (b'{"level": "hard"}', "settings.json: level needs one of easy, normal, strong"),
        (b'{"langauge": "sv"}', "langauge"),
        (b'{"four_colours": "yes"}', "four_colours"),
        (b'{"name": "\xc5sa"}', "UTF-8"),
        (b'{"format": 2, "deck": 1}', "newer"),
    ],
)
def test_bad_settings_stop_play_only_and_are_kept(data, cause, solo, ropjarka, home):
    write_settings(home, data)
    run = solo()
    assert run.code == 1 and cause in run.err and run.err.count("\n") == 1
    assert (home / "settings.json").read_bytes() == data
    assert ropjarka("history").code == 0


def test_a_second_client_is_told_how_and_history_needs_no_lock(solo, ropjarka):
    with Home():
        assert "ROPJARKA_HOME" in solo().err
        assert ropjarka("history").code == 0


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_output_that_is_not_utf_8_keeps_its_minus_signs(encoding):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    out = subprocess.check_output([*COMMAND, "rules", "--plain"], env=environment).decode(encoding)
    assert "from 200 to -200" in out and "?" not in out


def test_piped_bytes_as_people_save_them():
    typed = (
        b"\xef\xbb\xbfSay Hej \r\n\r\nsay p\xe5 er\nsay " + b"x" * 5000 + b"\rsay d\xc3\xa5\nQUIT"
    )
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
    run = subprocess.run([*SOLO, "--name", "Bo"], input=typed, capture_output=True, env=environment)
    lines = run.stdout.decode().splitlines()
    assert (run.returncode, run.stderr) == (0, b"")
    assert lines[-5:-1] == [
        "Bo says: Hej",
        "That line is not utf-8 text.",
        "A line holds at most 200 characters.",
        "Bo says: då",
    ]


@pytest.mark.skipif(os.name != "posix", reason="signals and descriptors")
@pytest.mark.parametrize(
    ("mishap", "code", "sentence"),
    [
        ("interrupt", 130, b"Interrupted."),
        ("closed input", 1, b"The input ended."),
        ("closed output", 1, b"The output was closed"),
    ],
)
def test_a_mishap_is_one_sentence(mishap, code, sentence):
    def prepare():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job inherits it ignored
        if mishap == "closed input":
            os.close(0)

    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(SOLO, preexec_fn=prepare, **pipes) as game:
        assert any(line.startswith(b"Your turn") for line in game.stdout)
        if mishap == "interrupt":
            game.send_signal(signal.SIGINT)
        elif mishap == "closed output":
            game.stdout.close()
            game.stdin.write(b"hand\n")
            game.stdin.flush()
        assert game.wait(60) == code
        (line,) = game.stderr.read().splitlines()
        assert line.startswith(sentence)

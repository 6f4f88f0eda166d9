"""The words that can be typed. Swedish and English are both understood, whichever is spoken."""

from enum import Enum

from ropjarka_protocol.text import clean

from ..loose_matching import fold


class Word(Enum):
    """Each has its spellings, the English first."""

    HELP = "help, hjälp"
    EXPLAIN = "?, explain, förklara"
    RULES = "rules, regler"
    LANGUAGE = "language, språk"
    LEVEL = "level, nivå"
    SPEED = "speed, tempo, fart"
    QUIT = "quit, exit, avsluta, sluta"
    YES = "yes, y, ja, j"
    NO = "no, n, nej"
    # In the lobby
    SOLO = "solo"
    HOST = "host, öppna"
    JOIN = "join, anslut, gå med"
    WATCH = "watch, titta, titta på"
    TABLES = "tables, borden"
    RESUME = "resume, fortsätt"
    NAME = "name, namn"
    DEALS = "deals, omgångar, givar"
    HOUSE_RULES = "house rules, husregler"
    RULE = "rule, regel, husregel"
    ALLOW_HINTS = "allow hints, tillåt tips"
    NO_HINTS = "no hints, inga tips"
    HISTORY = "history, historik"
    REPLAY = "replay, visa"
    # While a table fills
    ADMIT = "admit, släpp in"
    REFUSE = "refuse, neka"
    BOT = "bot"
    BOTS = "bots, bottar"
    REMOVE = "remove, send out, ta bort, skicka ut"
    PARTNER = "partner, medspelare"
    DRAW = "draw, lotta"
    START = "start, starta, börja"
    LEAVE = "leave, lämna"
    # Moves
    VOLUNTEER = "volunteer"
    APPOINT = "appoint, utse"
    ME = "me, myself, jag, mig"
    BID = "bid, bjud, buda, bud"
    PASS = "pass, passa, lägger mig, lägg mig, lägg dig"
    GIVE = "give, skicka, ge"
    RAISE = "raise, höj"
    PLAY = "play, spela, lägg"
    DECLARE = "declare, trump, bjud in, trumf"
    ASK = "ask, fråga"
    ANSWER = "answer, svara"
    CLAIM = "claim, resten, ta resten"
    NONE = "none, ingen"
    # At the table
    HAND = "hand, kort"
    TABLE = "table, bord"
    LAST = "last, last trick, förra, förra sticket"
    SCORE = "score, poäng, protokoll"
    REVIEW = "review, repris"
    WHO = "who, vilka"
    HINT = "hint, tips"
    SAY = "say, chat, säg"
    REST = "rest, paus"
    BACK = "back, tillbaka"
    CONCEDE = "concede, ge upp"
    PUT_AWAY = "put away, lägg undan"
    REPLACE = "replace, ersätt"
    NEWCOMER = "newcomer, ny, ny spelare, nykomling"
    REMATCH = "rematch, returmatch"
    HAND_OVER = "hand over, lämna över"
    GO_BACK = "go back, gå tillbaka"
    CANCEL = "cancel, ångra"
    UNDO = "undo, take back, ta tillbaka"
    GUIDE = "guide, learn, lär mig"
    # In a replay, and of the last deal at the table
    COACH = "coach, tränare, tränaren"
    PRACTICE = "practice, practise, öva"
    AGAIN = "again, igen"
    # In a replay
    NEXT = "next, nästa"
    HANDS = "hands, händer"
    DEAL = "deal, omgång, giv"
    ALL = "all, allt"

    @property
    def spellings(self) -> list[str]:
        return self.value.split(", ")


MOVE_WORDS = {
    *(Word.YES, Word.NO, Word.VOLUNTEER, Word.APPOINT, Word.ME, Word.PARTNER, Word.BID, Word.PASS),
    *(Word.GIVE, Word.RAISE, Word.PLAY, Word.DECLARE, Word.ASK, Word.ANSWER, Word.NONE),
    Word.CLAIM,
}
_WORDS = {fold(spelling): word for word in Word for spelling in word.spellings}


def split(line: str) -> tuple[Word | None, str]:
    """A line's first word and the rest; or None and the whole line."""
    parts = clean(line).split()
    for length in 2, 1:
        first = fold(" ".join(parts[:length]))
        if word := _WORDS.get(first.rstrip(".!:,")):
            return word, " ".join(parts[length:])
    return None, " ".join(parts)

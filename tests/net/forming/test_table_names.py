import itertools

import pytest

from ropjarka_client.loose_matching import meant_by
from ropjarka_net.forming.table_names import table_names


def table(name, opener, number=0):
    return name, opener, number.to_bytes(16, "big")


CASES = [
    {"Köket": table("Köket", "Åsa"), "Altanen": table("Altanen", "Åsa")},
    {"Köket (Åsa)": table("Köket", "Åsa"), "köket (Bo)": table(" köket\x1b", "Bo")},
    {"Åsa (1111)": table("Åsa", "Åsa", 1111_0000), "Åsa (0022)": table("Åsa", "Åsa", 22_0000)},
    {
        "Köket (Åsa 1111)": table("Köket", "Åsa", 1111_0000),
        "Köket (åsa 2222)": table("Köket", "åsa", 2222_0000),
        "Köket (Bo)": table("Köket", "Bo"),
    },
    {"Bo (11110001)": table("Bo", "Bo", 1111_0001), "Bo (11110002)": table("Bo", "Bo", 1111_0002)},
    {
        "Köket (Åsa 1111)": table("Köket", "Åsa", 1111_0000),
        "Köket (Bo)": table("Köket", "Bo"),
        "Köket (Åsa) (Cia)": table("Köket (Åsa)", "Cia"),
    },
]


@pytest.mark.parametrize("case", CASES)
def test_each_table_has_one_name_in_any_order_and_join_takes_it(case):
    for order in itertools.permutations(case):
        names = table_names([case[shown] for shown in order])
        assert tuple(name.shown for name in names) == order
        for name in names:
            assert meant_by(name.shown.upper(), names, lambda each: each.spellings) == (name,)


@pytest.mark.parametrize("typed", ["Köket", "Köket (Åsa)", "koket asa", "Köket  Åsa 1111"])
def test_a_laptop_that_sees_only_one_of_them_takes_the_longer_names_too(typed):
    (name,) = table_names([table("Köket", "Åsa", 1111_0000)])
    assert name.shown == "Köket" and meant_by(typed, [name], lambda each: each.spellings)

import pytest

from balance.errors import InputError
from balance.inputs.study.reader import study_from_mapping


def study(**tables):
    return study_from_mapping({"game": "long-live-the-queen", **tables})


@pytest.mark.parametrize(
    ("tables", "words"),
    [
        ({"sweep": {"master": "asassin"}}, "assassin"),
        ({"sweep": {"opponent_master": "guard"}}, "sniper, assassin, schemer"),
        ({"sweep": {"layout": {"pilot": 7}}}, "2, 3, 4, 5, 6, 8"),
        ({"sweep": {"layout": {"pilot": 13}}}, "2, 3, 4, 5, 6, 8"),
        ({"sweep": {"layout": {"pilot": True}}}, "2, 3, 4, 5, 6, 8"),
        ({"sweep": {"layout": {"pilto": 6}}}, "pilot"),
        ({"sweep": {"layout": {"princess": 6}}}, "sniper"),
        ({"sweep": {"master": "spy", "layout": {"spy": 6}}}, "cannot also be the master"),
        ({"cards": {"guard": {"initiative": 3}}}, "The guard has no initiative"),
        ({"cards": {"recruit": {"token": "none"}}}, "The recruit has no token"),
        ({"cards": {"sniper": {"amount": 2}}}, "schemer, noble, gambler"),
        ({"cards": {"princess": {"amount": {"add": 1}}}}, "amount"),
        ({"cards": {"noble": {"token": "green"}}}, "yellow"),
        ({"cards": {"queen": {"amount": 1}}}, "sniper"),
    ],
)
def test_a_bad_tile_position_or_change_is_refused_with_the_choices(tables, words):
    with pytest.raises(InputError, match=words):
        study(**tables)


def test_other_names_are_read():
    (cell,) = study(sweep={"master": "Witch"}, cards={"cheater": {"amount": 3}}).cells
    amounts = {card.name: card.values["amount"] for card in cell.match.setup.cards}
    assert (cell.settings["master"], amounts["gambler"]) == ("spy", 3)


def test_layout_keys_are_never_crossed():
    assert len(study(sweep={"layout": {"spy": [2, 3], "guard": [2, 4, 5]}}).cells) == 5

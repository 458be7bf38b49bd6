"""A program written against the release keeps working: names may be added, but not taken away."""

import inspect
from collections import defaultdict
from pathlib import Path

import pytest

import balance
from balance.inputs.study.reader import study_from_mapping
from balance.play.players import players_for
from sims.fantasy_defense import kit
from tests.release import interface

LINES = Path(__file__).with_name("interface.txt").read_text("utf-8").splitlines()
RELEASED = {line for line in LINES if not line.startswith("settable: ")}
SETTABLE = defaultdict(lambda: defaultdict(list))
for _, game, policy, kind, name in (line.split() for line in LINES if line not in RELEASED):
    SETTABLE[game, policy][kind].append(name)


def broken_promises():
    now = set(interface.facts())
    newly_required = [
        f"{name} now needs {each.name}"
        for name, function in interface.callables().items()
        if any(line.startswith(f"{name} takes ") for line in RELEASED) or name in RELEASED
        for each in inspect.signature(function).parameters.values()
        if each.default is each.empty
        and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        and f"{name} takes {each.name}" not in RELEASED
    ]
    return sorted(RELEASED - now) + newly_required


def test_everything_that_was_released_is_still_there():
    assert broken_promises() == []


@pytest.mark.parametrize(
    ("changed", "complaint"),
    [
        (lambda view, seat, extra=0: 0, None),
        (lambda view: 0, "takes seat"),
        (lambda seat, view: 0, "takes seat in place 2"),
        (lambda view, seat, extra: 0, "now needs extra"),
    ],
)
def test_an_addition_passes_and_a_break_does_not(changed, complaint, monkeypatch):
    monkeypatch.setattr(kit, "hand_size", changed)
    found = [line.removeprefix("sims.fantasy_defense.kit.hand_size ") for line in broken_promises()]
    assert complaint in found if complaint else found == []


def test_a_name_that_is_taken_away_is_missed(monkeypatch):
    monkeypatch.setattr(balance.api, "__all__", [n for n in balance.__all__ if n != "tune"])
    assert "balance.tune" in broken_promises()


@pytest.mark.parametrize(("game", "policy"), SETTABLE)
@pytest.mark.parametrize("as_base", [False, True])
def test_a_study_may_set_every_released_weight_and_option(game, policy, as_base):
    names = SETTABLE[game, policy]
    entry = dict.fromkeys(names["option"], 1) | ({"base": policy} if as_base else {})
    if names["weight"]:
        entry["weights"] = dict.fromkeys(names["weight"], 0.5)
    name = "mine" if as_base else policy
    study = study_from_mapping({"game": game, "sweep": {"policy": name}, "policies": {name: entry}})
    assert players_for(study.cells[0].match)

"""A study's settings in a designer's words."""

import os
import shlex
import subprocess
from collections.abc import Collection, Mapping, Sequence

from balance.inputs.study.text_numbers import text_number
from balance.model import BASELINE, Study
from sims.engine import Tweak
from sims.keys import Value


def players(study: Study, policy: str) -> str:
    """Whom a bot stands for, in the plural. A designer's own bot goes by its name."""
    for built_in in study.built_in:
        if built_in.name == policy:
            return built_in.players
    return f"“{policy}” bots"


def phrase(study: Study, key: str, value: Value) -> str:
    """One setting, such as "beginners" or "hand limit 3"."""
    seats = study.game.seats
    if key in seats:
        return ("" if key == seats[0] else "against ") + players(study, str(value))
    for axis in study.game.axes:
        if axis.name == key:
            return "" if value is None else axis.phrase(value)
    if type(value) is int and (number := text_number(study, key)):
        return f"{_card_of(key)} {number.at(value)}"
    return f"{setting_words(study, key)} {value_words(value)}"


def setting_words(study: Study, key: str, variant: str | None = None) -> str:
    """As `key_words`, but a number in a card's text goes by its words: Smith “Survives N”."""
    number = text_number(study, key, variant)
    return f"{_card_of(key)} {number}" if number else key_words(key)


def from_to(study: Study, key: str, old: str, new: str) -> str:
    """As in "draw 4 → 5", or "Smith “Survives 1” → “Survives 2”"."""
    number = text_number(study, key)
    if number and number.marked and old.isdecimal() and new.isdecimal():
        return f"{_card_of(key)} {number.at(int(old))} → {number.at(int(new))}"
    return f"{setting_words(study, key)} {old} → {new}"


def _card_of(key: str) -> str:
    return key.partition(".")[2].rpartition(".")[0]


def key_words(key: str) -> str:
    """`rules.hand_limit` is "hand limit". A card's or a group's name keeps its spelling."""
    table, _, rest = key.partition(".")
    if table in ("cards", "groups"):
        name, _, column = rest.rpartition(".")
        return f"{name} {column.replace('_', ' ')}"
    return (rest if table == "rules" else key).replace("_", " ").replace(".", " ")


def value_words(value: Value) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return "-".join(map(str, value))
    return "none" if value is None or value == "" else str(value)


def describe(
    study: Study,
    settings: Mapping[str, Value],
    variant: str = BASELINE,
    without: Collection[str] = (),
) -> str:
    """What tells these settings from the study's others. Empty where nothing does."""
    keys = [key for key in settings if key not in without and _tells_apart(study, key)]
    keys.sort(key=lambda key: (key != study.game.side, key not in study.game.seats))
    words = ", ".join(filter(None, (phrase(study, key, settings[key]) for key in keys)))
    return words if variant == BASELINE else ": ".join(filter(None, (variant, words)))


def with_faction(card: str, faction: str) -> str:
    return f"{card} ({faction})" if faction else card


def tweak_name(tweak: Tweak) -> str:
    """An impact change as `balance replay --change` takes it: `CHANGE:FACTION/CARD`."""
    return f"{tweak.change}:" + "/".join(filter(None, (tweak.faction, tweak.card)))


def replay_command(
    study: Study, arguments: Sequence[str], cell: int, tweaks: Sequence[Tweak] = ()
) -> str:
    """All but `--game`, quoted for this system's shell. `arguments` stand for the study's path."""
    words = ["balance", "replay", *(arguments or [str(study.path)]), "--seed", str(study.seed)]
    if study.learning_cut:
        words += ["--learning-games", str(study.learning_games)]
    words += ["--cell", str(cell)]
    for tweak in tweaks:
        words += ["--change", tweak_name(tweak)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _tells_apart(study: Study, key: str) -> bool:
    apart = any(axis.one_at_a_time and axis.name == key for axis in study.game.axes)
    return apart or len(study.sweep.get(key, ())) > 1

"""What each of the built-in effect words means, as a tree."""

from sims.fantasy_defense.abilities.phrasing import a
from sims.fantasy_defense.abilities.saying import say_step
from sims.fantasy_defense.abilities.tree import (
    Ability,
    Amount,
    Body,
    Filter,
    Holder,
    Label,
    Lasting,
    OneOff,
    Sort,
    Step,
    Who,
)
from sims.fantasy_defense.sheet.effect_text import BY_NAME
from sims.keys import Refusal

_COUNTED = {"pack": Who("character", labels=(Label("copy"),), place="here"), "per_orc": Who("orc")}
_STATEMENTS = {
    "fight_twice": "fight_twice",
    "martyr": "must_be_casualty",
    "once": "cannot_be_readied",
    "immune": "immune",
}


def meaning_of(word: str, number: int, sort: Sort) -> Ability:
    """The ability that a word with its number stands for, on a piece of this sort."""
    this = Who(sort, "this")
    if word in _COUNTED:
        return Lasting("change", this, "defence", amount=Amount(number, "count", _COUNTED[word]))
    if word in _STATEMENTS:
        return Lasting(_STATEMENTS[word], this)
    return OneOff("played", Body(((step_of(word, number),),)), this)


def standing_alone(word: str, number: int, holder: Holder) -> Ability:
    """The same, but a word that is a sentence by itself is refused on a holder it is not for."""
    effect = BY_NAME[word]
    if holder != "rule" and holder in effect.on:
        return meaning_of(word, number, holder)
    fix = f"Put it on {' or '.join(map(a, effect.on))}"
    if effect.when != "lasting":
        moment = "When played" if holder == "character" else "Before battle"
        written = f"{moment}: " * (holder != "spell") + say_step(step_of(word, number))
        fix += f', or write it out, as in "{written}"'
    raise Refusal(f"{word} cannot be on {a(holder)}. {fix}.")


def step_of(word: str, number: int) -> Step:
    """For the words that are actions."""
    here, the_orc = Who("wall", place="here"), Who("orc", "the_orc")
    return {
        "draw": Step("draw", amount=Amount(number)),
        "restore": Step("ready", Who("spell", "some")),
        "rally": Step("move", Who("character", "any_number", place="one_wall"), here),
        "repel": Step("repel", the_orc),
        "slay": Step("kill", Who("orc", "the_orc", filters=(Filter("attack", high=number),))),
        "shield": Step("shield", here),
        "round_down": Step("round_down", the_orc),
        "halve": Step("halve", the_orc),
        "recycle": Step("put_under", Who("character", "some", number, place="discards")),
        "summon": Step("move", Who("character", "some", number), here),
        "search": Step("return", Who("character", "some", place="deck")),
        "recall": Step("return", Who("character", "up_to", number)),
        "intruder": Step("discard", Who("character", "some", number, place="hand")),
    }[word]

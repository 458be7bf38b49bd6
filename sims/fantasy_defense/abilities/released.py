"""What each of the built-in effect words means, as a tree."""

from sims.fantasy_defense.abilities.tree import (
    Ability,
    Amount,
    Body,
    Filter,
    Label,
    Lasting,
    OneOff,
    Sort,
    Step,
    Who,
)


def meaning_of(word: str, number: int, sort: Sort) -> Ability:
    """The ability that a word with its number stands for, on a piece of this sort."""
    this, here, the_orc = Who(sort, "this"), Who("wall", place="here"), Who("orc", "the_orc")

    def characters(pick, place="walls"):  # type: ignore[no-untyped-def]
        return Who("character", pick, number, place=place)

    def for_each(who: Who) -> Lasting:
        return Lasting("change", this, "defence", amount=Amount(number, "count", who))

    meanings: dict[str, Step | Lasting] = {
        "draw": Step("draw", amount=Amount(number)),
        "restore": Step("ready", Who("spell", "some")),
        "rally": Step("move", Who("character", "any_number", place="one_wall"), here),
        "repel": Step("repel", the_orc),
        "slay": Step("kill", Who("orc", "the_orc", filters=(Filter("attack", high=number),))),
        "shield": Step("shield", here),
        "round_down": Step("round_down", the_orc),
        "halve": Step("halve", the_orc),
        "recycle": Step("put_under", characters("some", "discards")),
        "summon": Step("move", characters("some"), here),
        "search": Step("return", Who("character", "some", place="deck")),
        "recall": Step("return", characters("up_to")),
        "intruder": Step("discard", characters("some", "hand")),
        "pack": for_each(Who("character", labels=(Label("copy"),), place="here")),
        "per_orc": for_each(Who("orc")),
        "fight_twice": Lasting("fight_twice", this),
        "martyr": Lasting("must_be_casualty", this),
        "once": Lasting("cannot_be_readied", this),
        "immune": Lasting("immune", this),
    }
    meaning = meanings[word]
    return OneOff("played", Body(((meaning,),)), this) if isinstance(meaning, Step) else meaning

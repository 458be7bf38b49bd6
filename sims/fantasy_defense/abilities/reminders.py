"""Short reminders of the rulings that make an ability mean less, or more, than it seems to."""

from collections.abc import Iterator

from sims.fantasy_defense.abilities.parts import (
    BY_PLAYER,
    happens_in_a_row,
    is_tested_for_each,
    lacks_a_wall,
    parts_of,
    steps_in,
    uses_here,
    whos_in,
)
from sims.fantasy_defense.abilities.players import speaks_of_a_partner_in_solo
from sims.fantasy_defense.abilities.recognising import built_in_word
from sims.fantasy_defense.abilities.saying import say
from sims.fantasy_defense.abilities.tree import (
    Ability,
    Amount,
    Filter,
    Holder,
    Lasting,
    OneOff,
    Step,
)

_CHANGING = ("defence", "attack", "damage", "base")
_WITH_HAND_OR_DECK = ("discard", "mill", "dig", "arrange", "pass")


def say_with_reminders(ability: Ability, holder: Holder, is_boss: bool) -> str:
    """They are in square brackets, so the sentence can still be read as it stands."""
    said = say(ability, holder)
    if built_in_word(ability, holder):
        return said
    notes = [
        *_on_numbers(ability),
        *_on_words(ability, holder),
        *_on_reach(ability, holder, is_boss),
    ]
    return f"{said} [{'; '.join(notes)}]" if notes else said


def _on_numbers(ability: Ability) -> Iterator[str]:
    if any(step.statement == "double" for step in steps_in(ability)):
        yield "doubled after all other changes"
    if isinstance(ability, OneOff) or ability.statement == "arrives":
        return
    if ability.statement == "double":
        yield "doubled after all other changes"
    if ability.statement == "set" and ability.stat == "base":
        yield "changes are still added; to ignore those too, write “this wall adds no defence”"
    read = {part.stat for part in parts_of(ability) if isinstance(part, Amount | Filter)}
    is_ranked = any(who.pick in ("strongest", "weakest") for who in whos_in(ability))
    if "attack" in read and not (ability.who and ability.who.sort == "orc"):
        yield "by printed attack, unless you write “current attack”"
    elif is_ranked or read.intersection(_CHANGING):
        yield "by printed numbers"


def _on_words(ability: Ability, holder: Holder) -> Iterator[str]:
    if isinstance(ability, OneOff) and ability.moment == "survives":
        yield "when “survives N” saves it; for any battle, write “After battle”"
    if isinstance(ability, OneOff) and ability.moment == "given":
        yield "for the player who gets it"
    if any(who.place == "within" and not who.other for who in whos_in(ability)):
        yield "this wall is within that distance too"
    if speaks_of_a_partner_in_solo(ability):
        yield "in solo there is no partner or facing wall"
    yield from _on_steps(ability, holder)
    destinations = [step.to for step in steps_in(ability) if step.to and step.to.pick == "each"]
    if any(who.place in ("left", "right") and who not in destinations for who in whos_in(ability)):
        yield "only the next wall on that side"
    aimed = [part.who for part in parts_of(ability) if isinstance(part, Step | Lasting)]
    if holder == "wall" and not ability.pierces and any(w and w.sort == "orc" for w in aimed):
        yield "not a boss, unless you add “(even if immune)”"
    shielded = [step.who for step in steps_in(ability) if step.action == "shield"]
    itself = ("this", "it", "the_orc") if holder == "orc" else ("it",)
    orcs = (who for who in aimed if who and who.sort == "orc" and who not in shielded)
    if holder in ("orc", "rule") and any(who.pick not in itself and not who.labels for who in orcs):
        yield "bosses too, unless you write “non-boss”"
    actions = {step.action for step in steps_in(ability)}
    if "swap" in actions and holder in ("spell", "rule"):
        yield "in co-op, within one row"
    if (
        isinstance(ability, OneOff)
        and ability.moment in ("wins", "loses")
        and actions & {"draw", "deploy", "move"}
    ):
        yield "before the casualty"
    watched = ability.watched if isinstance(ability, OneOff) else None
    if any(step.action == "reorder" and not step.spares_bosses for step in steps_in(ability)):
        yield "bosses too, unless you add “except bosses”"
    if actions & {"come_back", "come_back_last"} and watched and watched.pick != "this":
        yield "bosses too"
    if isinstance(ability, OneOff) and len(ability.body.branches) > 1:
        firsts = (branch[0].action for branch in ability.body.branches)
        if "lose_morale" in firsts:
            yield "it can take the last morale; as a cost, “lose 1 morale to …”, it cannot"
    hears_spells = watched and (watched.sort, watched.rows) == ("spell", "usual")
    if hears_spells and holder in ("character", "orc", "wall"):
        yield "in co-op, only this row's spells, unless you write “in both rows”"
    if holder == "character" and any(
        step.action == "exchange" and step.who and step.who.pick != "this"
        for step in steps_in(ability)
    ):
        yield "this card can be the second of the two"
    ends_a_round = isinstance(ability, OneOff) and ability.moment in ("round_end", "after_rounds")
    if ends_a_round and actions.intersection(_WITH_HAND_OR_DECK):
        yield "before the round's draw; for after it, write “At the start of the round”"
    readied = (step.who for step in steps_in(ability) if step.action == "ready")
    if any(who and who.rows == "usual" and who.pick not in ("this", "it") for who in readied):
        is_the_tables = holder == "rule" and not happens_in_a_row(ability)
        words = "each player may" if is_the_tables else "of yours"
        yield f"in co-op, either player's, unless you write “{words}”"
    if isinstance(ability, Lasting) and ability.statement.endswith("_falls"):
        yield "even where another card must be the casualty"
    if isinstance(ability, Lasting) and ability.statement == "prevents" and not ability.conditions:
        yield "a boss's too"


def _on_steps(ability: Ability, holder: Holder) -> Iterator[str]:
    if not isinstance(ability, OneOff):
        return
    steps, body = list(steps_in(ability)), ability.body
    if body.cost and len(body.branches) > 1:
        yield "the cost is paid whichever is chosen"
    if ability.each_player and body.optional and any(len(each) > 1 for each in body.branches):
        yield "a player who declines does none of it"
    watches_a_row = ability.watched is not None and ability.watched.rows != "both"
    is_brief = ability.moment == "before_battle" and any(step.until == "battle" for step in steps)
    if watches_a_row and is_brief and holder in ("character", "wall"):
        words = "Before the battles: … this round"
        yield f"against a co-op boss, only in one player's battle; for both, write “{words}”"
    if ability.moment == "moves" and ability.watched and ability.watched.place != "walls":
        yield "where the move ends"
    ends_now = any(
        step.action == "extra_move" or (step.action == "grant" and step.until == "round")
        for step in steps
    )
    if ends_now and ability.moment in ("round_end", "after_rounds"):
        yield "it ends with this round, which is all but over"
    given = (
        step.who for step in steps if step.action in ("give", "grant") and step.until != "play"
    )
    if holder == "spell" and any(
        who and who.pick == "each" and who.sort != "wall" for who in given
    ):
        yield "only those in play as it resolves"
    if any(
        step.action == "add_counters" and step.counter in (*_CHANGING, "morale") for step in steps
    ):
        yield "a counter changes no number by itself"
    counts_discards = any(
        step.amount and step.amount.source.startswith("discarded") for step in steps
    )
    if holder == "rule" and counts_discards and not (ability.each_player or ability.personal):
        yield "in co-op both players' discards are added up, unless you write “each player must”"


def _on_reach(ability: Ability, holder: Holder, is_boss: bool) -> Iterator[str]:
    rules = {step.rule for step in steps_in(ability)} | {getattr(ability, "rule", None)}
    is_on_a_wall = holder not in ("spell", "rule")
    if is_on_a_wall and "casualties" in rules:
        yield "at every wall, unless you write “here”"
    if holder == "character" and "moves" in rules:
        yield "for every character"
    if isinstance(ability, OneOff) and lacks_a_wall(ability, holder) and uses_here(ability):
        yield "at a wall that the player picks"
    if is_tested_for_each(ability, holder, is_boss):
        yield "in co-op, once for each player"
    elif not (ability.each_player or getattr(ability, "personal", False)):
        yield from _on_rows(ability, holder, is_boss)


def _on_rows(ability: Ability, holder: Holder, is_boss: bool) -> Iterator[str]:
    held = [who.holding for who in whos_in(ability)] + [getattr(ability, "cards", None)]
    everywhere = {
        who.sort
        for who in whos_in(ability)
        if who not in held and getattr(ability, "statement", "") not in ("no_healing", "arrives")
        if (who.pick, who.place, who.rows) == ("each", "walls", "usual") and who.sort != "spell"
    }
    is_against = any(each.amount.source == "against" for each in ability.conditions)
    if holder == "rule" or is_boss:
        is_optional = isinstance(ability, OneOff) and ability.body.optional
        is_put_to_the_table = is_optional and not happens_in_a_row(ability)
        cost = ability.body.cost if isinstance(ability, OneOff) else None
        if cost and cost.action in BY_PLAYER and cost.players == "you":
            words = (
                "Action for each player"
                if getattr(ability, "moment", "") == "action"
                else "each player may"
            )
            yield f"in co-op both players pay, unless you write “{words}”"
        elif any(step.action in BY_PLAYER and step.players == "you" for step in steps_in(ability)):
            is_action = getattr(ability, "moment", "") == "action"
            one_use = "in co-op, one use serves both, unless you write “Action for each player”"
            yield one_use if is_action else "in co-op, for each player"
        elif is_put_to_the_table:
            yield "in co-op, once for the table, unless you write “each player may”"
        elif everywhere and isinstance(ability, Lasting) and ability.rule:
            yield "in co-op this counts both rows, unless you write “your”"
    elif holder == "spell":
        if "character" in everywhere:
            yield "in co-op, both rows, unless you write “your”"
    else:
        bans_spells = isinstance(ability, Lasting) and ability.statement == "no_spells"
        is_about_orcs = "orc" in everywhere and not is_against
        if bans_spells or is_about_orcs or (holder == "orc" and everywhere):
            yield "in co-op, only its own row, unless you write “in both rows”"

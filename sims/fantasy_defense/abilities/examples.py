"""Texts that show the language, for `balance list` and for messages. Tests read each one."""

from sims.fantasy_defense.abilities.tree import Holder

EXAMPLES: tuple[tuple[Holder, str], ...] = (
    ("character", "When this falls: draw a card."),
    ("character", "Has +1 defence for each other character here, at most 3."),
    ("character", "Other elves here have +2 defence."),
    ("character", "Has +4 defence against a boss."),
    ("character", "Has +3 defence while this is alone."),
    ("character", "Has +defence equal to this wall's base."),
    ("character", "Action: you may discard a card to give this +3 defence this round."),
    ("character", "When this wall wins by 5 or more: gain 1 morale."),
    ("character", "When another character is played: add a counter to this."),
    ("character", "Before battle: if d6 is 4 or more, halve the orc's attack."),
    ("character", "When played: look at the top 3 cards and keep 1."),
    ("character", "When this moves: prevent 2 damage (once a round)."),
    ("character", "Cannot be the casualty."),
    ("character", "Play only if there is an orc here."),
    ("character", "When this falls in battle: kill the orc with attack 20 or less."),
    ("character", "When this would fall: return this to hand instead (once a game)."),
    ("character", "Can move 3 times a round."),
    ("character", "When deployed: you may move the orc to an adjacent wall."),
    ("character", "When this wall wins: no casualties in this battle."),
    ("character", "When played: look at the top 4 cards and keep each elf."),
    ("character", "To play this: discard a card."),
    ("character", "Has +3 defence while this is at an end."),
    ("character", "Has +4 defence while this moved this round."),
    ("character", "Before battle at an adjacent wall: give it +3 base in this battle."),
    ("character", "When this would fall in battle: save it, then move it to an adjacent wall."),
    ("character", "When this moves by itself: you may move a character at the wall it left here."),
    ("character", "When played: gain 2 ore counters."),
    ("character", "Has +1 defence for each different name among characters here."),
    ("character", "When this is given: each player draws a card."),
    ("character", "The orc here has no abilities."),
    ("spell", "Double a character's defence this round."),
    ("spell", "Roll d6, then if the roll is 6, kill an orc, then if the roll is 1, lose 2 morale."),
    ("spell", "This round, when a wall wins: no casualties in this battle."),
    ("spell", "Before battle: you may cast this to prevent all damage."),
    ("spell", "Discard the top card of the deck, then if it is an elf, deploy it."),
    ("spell", "Give each orc -3 attack until the end of next round (even if immune)."),
    ("spell", "Choose an orc, then give each orc adjacent to it -4 attack this round."),
    ("spell", "Give each of your characters +1 defence this round."),
    ("spell", "Kill an orc with attack 15 or less, or draw 2 cards."),
    ("spell", "Return up to 2 characters in the discards to hand."),
    ("spell", "Move a character to an adjacent wall, then give it +2 defence this round."),
    ("spell", "Deploy a character in the deck, then +1 draw this round."),
    ("spell", "Put the weakest character at the bottom of the deck, then ready a spell."),
    ("spell", "Swap 2 orcs, then reorder the next 3 orcs."),
    ("spell", "Shield a wall, or repel the strongest orc."),
    ("orc", "When revealed: discard the top 2 cards of the deck."),
    ("orc", "When this dies: reveal 1 more orc."),
    ("orc", "At the end of the round: lose 1 morale."),
    ("orc", "After battle: destroy a random character here."),
    ("orc", "After 3 rounds: lose the game."),
    ("orc", "Adjacent orcs have +1 damage."),
    ("orc", "Survives 1. Immune to spells."),
    ("orc", "Other orcs in both rows have +2 attack."),
    ("orc", "When revealed: each player must spend a spell, or lose 3 morale."),
    ("orc", "After battle: move this in the direction of its arrow."),
    ("orc", "This wall's base is 0. Spells cannot be cast."),
    ("orc", "The casualty here is the strongest character."),
    ("orc", "Before the battles: destroy the weakest character at each adjacent wall."),
    ("orc", "Cannot be beaten while there are 2 or fewer characters here."),
    ("orc", "When revealed: put a random card in hand under this."),
    ("orc", "Arrives at the wall with the fewest characters."),
    ("wall", "Characters with strength 6 or more cannot be deployed here."),
    ("wall", "Prevents 1 damage."),
    ("wall", "This wall holds at most 3 characters."),
    ("wall", "At set-up: add 3 counters to this wall."),
    ("wall", "Action: remove a counter from this wall to give the orc -4 attack this round."),
    ("rule", "When morale would drop to 0: it drops to 1 instead (once a game)."),
    ("rule", "Action for each player: remove 3 ore counters from your supply to gain 2 morale."),
    ("rule", "While the round is 4 or more, +1 orcs per round."),
    ("rule", "While morale is 5 or less, characters have +1 defence."),
    (
        "rule",
        "At the start of the round: if there is no orc, draw a card, otherwise gain 1 morale.",
    ),
)

_FORMS = (
    ("once", "[Name —] [moment:] [if condition,] [you may cost to] action "
     "[, then [if condition,] action] [, or action] [, otherwise action] [(once a round)]"),
    ("lasting", "[Name —] [while condition,] [WHO has] statement [while condition | against WHO]"),
    ("moments", "When played, When this / WHO is played / is revealed / falls / dies / moves / "
     "survives / leaves play / is given, When a spell is cast, Before the battles, Before battle, "
     "When this wall wins / loses, After battle, At set-up, At the start / end of the round, "
     "After N rounds, Action, When WHO would fall, When morale would drop to 0, "
     "After the invasion, When morale is lost, To play this; on a spell, This round, when …"),
    ("WHO", "a / N / up to N / any number of / each / the strongest / the weakest / a random, "
     "[other] [adjacent], character / orc / boss / spell / wall / copy of this / a race, tag or "
     "name, [here / within N walls / in hand / in the discards / in the deck / under this], "
     "[with attack N or less], "
     "[that moved this round / is at an end / is undefended]; "
     "this, this wall, the facing wall, the orc, it, the top card of the deck"),
    ("amounts", "3, d6, N for each WHO, N for each [ore] counter on this / in your supply, "
     "equal to WHO's defence; at most N"),
    ("conditions", "morale / the round / d6 / WHO's attack is N or more, there is a / no WHO, "
     "there are N or more WHO, this has N or more counters, this is alone, it is a WHO, "
     "one amount is more than another, the game is solo / co-op"),
    ("actions", "draw, discard, look at the top N cards and keep M, destroy, return, put, deploy, "
     "ready, spend, choose, move, swap, shield, prevent, kill, repel, halve, round down, "
     "reveal, look at or reorder the next N orcs, gain or lose morale, give, add or remove "
     "counters, shuffle, pass, repeat, remove from the game, fight this battle again, "
     "put under this, set aside, save it, roll, give an extra move, swap hands, "
     "win or lose the game"),
    ("statements", "±N or double defence / attack / damage / base, base is N, holds at most N "
     "characters, cannot move, cannot / must be the casualty, survives N, immune [to spells], "
     "adds no defence, can move N times / to any wall, prevents N damage, cannot be beaten, "
     "cannot be deployed here, the casualty here is WHO, morale cannot be gained, "
     "spells cannot be cast, cannot be readied, play only if, has no abilities, arrives at; "
     "±N draw / hand limit / moves / gifts / casualties / orcs per round"),
    ("keywords", 'In a study, under [keywords]: "Tough N" = "Survives N."'),
    ("house rules", 'In a study: rules.text = "Bosses have +2 attack."'),
)  # fmt: skip

GUIDE = (*((holder.replace("rule", "house rule"), text) for holder, text in EXAMPLES[::2]), *_FORMS)
"""Examples, each with what it is on, and then the parts of the language."""

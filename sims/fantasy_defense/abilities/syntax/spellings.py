"""Other ways to write the grammar's phrases.

In a spelling, `a/b` is either word, `a?` may be left out, `#` is any number, and what follows `>`
must come next but is not part of the phrase.
"""

_THE = "the/your?"
_DISCARDS = ("discards", "discard pile", "discard")
_STATS = "strength/defence/defense/attack/damage/base"


def _limit(span: str) -> tuple[str, ...]:
    words = f"only? once a/per/each/every {span}"
    return words, f"( {words} )"


SPELLINGS: dict[str, tuple[str, ...]] = {
    ":": (",",),
    "then": ("and then",),
    "while": ("as long as", "for as long as", "only while"),
    "against": ("versus",),
    "otherwise": ("or? else",),
    "if you don't": ("if you do not",),
    "once a round": _limit("round"),
    "once a game": _limit("game"),
    "each player": ("both players", "every player"),
    "has": ("have",),
    "gets": ("get",),
    # Moments
    "when": ("whenever", "each/every time"),
    "when you": ("whenever you", "each/every time you"),
    "is played": ("are? played", "enters play"),
    "is deployed": ("are? deployed",),
    "is revealed": ("are? revealed",),
    "is cast": ("are? cast",),
    "falls": ("fall",),
    "dies": ("die", "is/are? killed"),
    "moves": ("move", "is/are moved"),
    "survives": ("survive",),
    "wins": ("wins a/its/the battle",),
    "loses": ("loses a/its/the battle",),
    "before the battles": ("before battles",),
    "before battle": ("before a/each/every battle",),
    "after battle": ("after a/each/every battle",),
    "at set-up": ("at/during setup", "during set up", "at the start/beginning of the game"),
    "at the start of the round": ("at the? start/beginning of the/each/every/a? round",),
    "at the end of the round": ("at the? end of the/each/every/a? round",),
    "rounds": ("round",),
    # Actions
    "draw": ("draws",),
    "lose": ("loses", "pay/pays/spend/spends"),
    "gain": ("gains",),
    "discard": ("discards",),
    "your hand": ("your/their whole/entire? hand",),
    "discard the top": ("discards the top",),
    "of the deck": ("of/from the/your/their deck",),
    "destroy": ("destroys", "sacrifice/sacrifices"),
    "return": ("returns",),
    "put": ("puts", "place"),
    "to hand": ("to/into the/your/their? hand", "to its owner's hand"),
    "look at the top": ("looks at the top",),
    "and keep": ("and keeps", ", keep/keeps"),
    "on top of the deck": ("back? on the? top of the/your/their deck",),
    "at the bottom of the deck": (
        "at/on the bottom of the/your/their deck",
        "under the/your/their deck",
    ),
    "deploy": ("deploys",),
    "ready": ("readies",),
    "move": ("moves",),
    **{verb: (f"{verb}s",) for verb in ("give", "kill", "repel", "halve", "add", "remove", "swap")},
    "swap with": ("with > a/an/another/the/this/it/that",),
    "on": ("at", "onto"),
    "at": ("on", "to"),
    "from": ("on",),
    "prevent": ("prevent the next",),
    "more orcs": ("more/extra/additional orc/orcs",),
    "reorder the next": ("reorder/rearrange the next/top",),
    "counter": ("counters",),
    # Statements
    "hand limit": ("hand size",),
    "casualties": ("casualty",),
    "orcs per round": ("orc/orcs per/a/each round",),
    "holds at most": ("hold at most", "can hold at most", "hold/holds no more than"),
    "cannot move": ("can't move", "can not move"),
    "cannot be the casualty": ("cannot/can't be the/a casualty",),
    "must be the casualty": ("must be a casualty",),
    "immune": ("is/are immune",),
    "immune to spells": ("is/are immune to spells",),
    "spells cannot be cast": ("spells can't be cast", "you cannot/can't cast spells"),
    "cannot be readied": ("cannot/can't be readied/restored",),
    "play only if": ("play/cast/deploy this? only if",),
    # Who
    "a": ("an",),
    "each": ("all/every", "each/all of the?", "all the"),
    "the strongest": ("your? strongest",),
    "the weakest": ("your? weakest",),
    "adjacent": ("neighbouring/neighboring",),
    "your": ("of your", "their"),
    "card": ("cards", "character/characters"),
    "orc": ("orcs",),
    "boss": ("bosses",),
    "spell": ("spells",),
    "wall": ("walls",),
    "copy of this": ("copy/copies of this card?",),
    "here": ("on/at this wall",),
    "from here": ("from this wall",),
    "on an adjacent wall": (
        "on/at/from a/an adjacent/neighbouring/neighboring wall",
        "on/at/from adjacent/neighbouring/neighboring walls",
        "adjacent/next to this card/wall?",
    ),
    "there": ("on/at its/that wall",),
    "from another wall": ("from other walls",),
    "in play": ("on/at/from any wall",),
    "in hand": ("in/from the/your/their? hand",),
    "in the discards": tuple(f"in/from the/your/their {pile}" for pile in _DISCARDS),
    "in the deck": ("in/from the/your/their deck",),
    "and with": (
        f"and > {_STATS}",
        "and > a/no/# counter/counters",
        "and > # or more/less/fewer",
        "and > exactly #",
    ),
    "with": ("with a/an > " + _STATS,),
    "defence": ("defense",),
    "base": ("base defence/defense",),
    # Amounts and conditions
    "or more": ("or higher/greater/later/above",),
    "or less": ("or fewer/lower/earlier/below",),
    "more than": ("greater/higher than", "above/over"),
    "less than": ("fewer/lower than", "below/under"),
    "at most": ("(? up? to a maximum of", "( at most", "(? max/maximum", "no more than"),
    "for each": ("for every", "for each of", "per"),
    "card discarded": ("card/cards discarded", "card/cards discarded this way"),
    "morale": (f"{_THE} morale",),
    "the round": ("the round number",),
    "'s": ("'",),
    "rounded down": ("( rounded down )",),
    "this round": ("until the? end of the/this? round", "for this/the round"),
    "each round": ("every/per round",),
    "is": ("are",),
    "there is": ("there are", "there's", "you have"),
}

AFTER_A_COMMA = (
    *("then", "and", "or", "otherwise", "if", "while", "against", "if you do", "if you don't"),
    *("at most", "rounded down", "and keep", "once a round", "once a game", "this round"),
)
"""A comma before these makes no difference."""

"""Phrases that printed cards often have and the language has not, each with what to write.

They are only ever advice: most could mean more than one thing, and the designer knows which.
"""

import re
from typing import NamedTuple

from sims.fantasy_defense.abilities.tree import Holder


class Advice(NamedTuple):
    pattern: str
    """It must take in the word that was not understood."""
    words: str
    holder: Holder = "character"
    example: str = ""
    """Blank where the example nearest to the sentence serves better."""


_STAT = r"(attack|defen[cs]e|damage|base)"
_VERB = (
    "add|cast|deploy|destroy|discard|draw|fight|gain|give|halve|kill|look|move|pass|prevent|put"
    "|ready|remove|reorder|repel|return|reveal|round|save|search|shield|shuffle|swap|take|win"
)
_REACH = 120
"""In characters, on either side of the word."""

ADVICE = tuple(Advice(*each) for each in (
    # The shape of a sentence
    (r"then,? you may( \w+)?",
     'Only a whole ability is optional. Put "you may" first, or write two branches with "or".',
     "spell", "Draw a card, or draw a card, then gain 1 morale."),
    (r"(in )?(co-op|coop|solo)( only)?",
     'Begin the sentence with "Co-op:" or "Solo:", or use the sheet\'s mode column.',
     "character", "Co-op: has +2 defence."),
    (r"when(ever)? you give .*partner|given to (your|the) partner",
     'Write "When this is given".',
     "character", "When this is given: each player draws a card."),
    (r"when(ever)? [\w' ]+ is (discarded|(the|a) casualty)",
     'From a wall to the discards, a character "falls". Else it "is discarded from hand".',
     "character", "When this falls in battle: draw a card."),
    (r"or (you may )?(lose|discard|destroy|spend|pay|remove|sacrifice) "
     rf"(?!down)[^,;]* to ({_VERB})",
     'A cost comes first, and is for every "or" branch. For a cost on just one, write '
     '"you may …, otherwise …", in a sentence with no "if".',
     "spell", "You may lose 3 morale to kill an orc, otherwise draw 2 cards."),
    # Numbers of cards
    (r"(lose|cost)s? \w+ (less|fewer) morale",
     'For a lost battle that costs less, write "prevents".',
     "character", "Prevents 2 damage."),
    (r"the bottom (\w+ )?(card|character)s?",
     'No words reach the bottom of a deck. Write "the top", or "a card in the deck".'),
    (r"whose \w+ is",
     'Write "with" and the number.',
     "spell", "Kill an orc with attack 15 or less."),
    (r"your partner may( \w+)?",
     'For a choice of theirs, write "you may" before it, or "up to".',
     "character", "When played: your partner deploys up to 1 card."),
    (r"(lose|take|deal|suffer)s? no (morale|damage)|ignores? (the|all) damage",
     'For a battle that costs no morale, write "prevents all damage", or "prevent" for one round.',
     "character", "Prevents all damage."),
    (r"(deals?|inflicts?) \w+ damage to (?!you |morale )(\w+ ){0,3}(orcs?|boss(es)?)",
     'An orc takes no damage. Lower its attack with "give", or "kill" it.',
     "spell", "Give an orc -5 attack."),
    (r"(deals?|does|inflicts?) .*damage",
     'For the damage that an orc deals, write "has" and a number with a sign.',
     "wall", "Orcs here have -2 damage (even if immune)."),
    (r"ignores? .*base( defen[cs]e)?",
     'Write "this wall\'s base is 0". To take away what other cards add too, write "-999 base".',
     "orc", "This wall's base is 0."),
    (rf"(gain|get|lose)s? (\w+ )?(more |extra )?{_STAT}|\w+ (more|less|extra) {_STAT}"
     r"|(increased?|reduced?|lower(ed)?|raised?|drops?|rises?) ([\w']+ ){0,4}by",
     'A change has a sign: write "has +2 defence" if it holds, or "give … -2 attack" if made once.',
     "orc", "After battle: give this +2 attack."),
    (r"adds? ([\w']+ ){1,3}defen[cs]e",
     'To lend defence to a wall, write "give … +base equal to …", or "+bonus defence".',
     "character",
     "Before battle at an adjacent wall: give it +base equal to this card's defence in this "
     "battle."),
    (r"equals|cop(y|ies) the|the same \w+ as",
     'Write "is equal to" and a number of a card, or a count.',
     "character", "This card's defence is equal to the number of orcs, at most 6."),
    (r"that (many|much)|for each$|their total",
     'Say what is counted, such as "for each card discarded" or "the total defence destroyed".',
     "spell", "Discard up to 3 cards, then gain 2 morale for each card discarded."),
    (r"\(?(min|minimum)\b\.? ?(of )?\d+|but (always )?at least",
     'Only a draw, hand limit, moves or casualties has a floor. Write "to a minimum of".',
     "rule", "-1 draw for each orc, to a minimum of 2."),
    (r"(put|add|place)s? (an?|\d+) (?!counter|token)[^,]{1,20} (counter|token)s?",
     'A counter has one word for a name, and no powers. Say what it does in another sentence.',
     "character",
     "After battle: add a counter to this. Has +1 defence for each counter on this, at most 3."),
    (r"(gain|spend|lose|pay)s? (\d+|all|your) "
     r"(?!morale|attack|defen|damage|base|more|extra|card)\w+"
     r"|you (have|hold) [\w ]+ counters?|counters? you (have|hold)",
     'For a resource of your own, write named counters and "your supply".',
     "character", "Action: remove 2 ore counters from your supply to draw a card."),
    (r"loses? (its|their|all|his|her) (text|abilit\w+)|effects? (do|does) not work",
     'Write "has no abilities", or "has no instant effects".',
     "character", "The orc here has no abilities."),
    (r"(cannot|can't) give|give \w+ (more|extra) cards?",
     'For the cards that a player may give, write "+1 gifts" or "no gifts".',
     "orc", "Each player has no gifts."),
    (r"captur\w+|swallow\w*|tuck\w*|bur(y|ies)",
     'Write "put … under this", and say how it comes back.',
     "orc", "When revealed: put a character here under this."),
    (r"(goes|go|lands?) (to|at) the (free )?wall",
     'For where an orc is placed, write "arrives at".',
     "orc", "Arrives at the wall with the fewest characters."),
    (r"every (second|third|fourth|other|\d\w+) round",
     'Write "if the round is a multiple of 3".',
     "rule", "At the end of the round: if the round is a multiple of 3, lose 1 morale."),
    (r"move [^,]* instead",
     'To keep a card that would fall, begin with "save it, then".',
     "character", "When this would fall: save it, then move it to an adjacent wall (once a game)."),
    (r"rolls? (an?|\d+|the) (die|dice|d\d+)|rolls? d\d+",
     'Put the die where its number is used, or write "roll d6, then" and "the roll".',
     "character", "Before battle: if d6 is 4 or more, halve the orc's attack."),
    # Numbers of the rules
    (r"(fewer|less) orcs?|orcs? (fewer|less)|orcs? (in|during) (the next|each|every) invasion",
     'For the size of an invasion, write "+1 orcs per round" or "-1", and for how long.',
     "spell", "-2 orcs per round next round."),
    (r"draws? (\w+ ){1,2}(fewer|less|extra|more|additional)|((in|during) )?reinforcement",
     'For the draw that ends a round, write "+1 draw" or "-1 draw". For cards now, "draw 1 card".',
     "rule", "From round 4 on, -1 draw."),
    (r"(keep|hold) \w+ (extra|more|fewer) cards?|does not count .*hand",
     'Write "+1 hand limit" or "-1 hand limit". A card in hand has no ability of its own.',
     "character", "Has +1 hand limit."),
    (r"(nobody|no one|none of) .*(discarded|falls?)|suffers? no casualt\w+|in battles you win",
     'Write "no casualties", and say when.',
     "character", "When this wall wins: no casualties in this battle."),
    (r"battle .*costs? you \w+ characters?",
     'Write how many more fall, as "+1 casualties here".',
     "orc", "+1 casualties here."),
    # Statements
    (r"(no more than|at most|only|max\w*\.?) \w+ characters? ((may|can) .*)?here",
     'Write "holds at most".',
     "wall", "This wall holds at most 2 characters."),
    (r"can (only be|be) beaten( only)?",
     "Say when it cannot be beaten.",
     "orc", "Cannot be beaten while there are 2 or fewer characters here."),
    (r"(beaten|killed|defeated) twice|would (die|be killed)|first time .*defeated",
     'For a card that must be beaten again, write "Survives 1". A character also has "When this '
     'would fall".',
     "orc", "Survives 1. When this survives: give this -5 attack."),
    (r"would be (discarded|destroyed|(the|a) casualty)|instead of discarding",
     'Write "When this would fall", or "When another character would fall".',
     "character", "When this would fall in battle: return this to hand instead (once a game)."),
    (r"(cannot|can't) leave",
     'Write "cannot move". Nothing keeps a card from falling or being returned to hand.',
     "orc", "Characters here cannot move."),
    (r"be (deployed only|only deployed)|only be deployed",
     'Say where they "cannot be deployed". For this card itself, write "play only if".',
     "rule", "Characters cannot be deployed to an end wall."),
    (r"move (up to )?\w+ (walls|spaces|steps)|use its move|move again",
     'For a character\'s own moves, write "can move N times" or "can move to any wall".',
     "character", "Can move 3 times a round."),
    # Moments and conditions
    (r"(while|if) [\w' ]+ is (still )?(on a wall|alive|deployed(?=,|$),?|in play)",
     'A card\'s text works only while it is in play, so leave this out. For another card, write '
     '"there is a …".',
     "orc", "Spells cannot be cast."),
    (r"alone on (a|his|her|its|this) wall|when \w+ (fights|stands|is) alone",
     'Write "while this is alone".',
     "character", "Has +3 defence while this is alone."),
    (r"(?<=defen[cs]e )(on|at) (an|either|the) \w+ wall",
     'Write "while this is at an end", or "at the centre".',
     "character", "Has +3 defence while this is at an end."),
    (r"(in|on|during) (even|odd)",
     'Write "while the round is even", or "odd".',
     "wall", "Has +6 base while the round is even."),
    (r"during the round (you deploy|\w+ (is|was) (deployed|played))",
     'Write "When played:" and "this round".',
     "character", "When played: give this +6 defence this round."),
    (r"wall (kills|beats|defeats)",
     'Write "When this wall wins".',
     "character", "When this wall wins: draw a card."),
    (r"orc (to )?(lands?|comes?|is placed|placed here)",
     'For an orc that comes from the deck, write "is revealed"; from another wall, "moves".',
     "wall", "When an orc is revealed here: draw a card."),
    (r"battle (it|he|she) survives|if \w+ survives a battle|round (it|he|she) survives",
     'A card that is gone does nothing, so write just "After battle:" or "At the end of the '
     'round:".',
     "orc", "After battle: move this in the direction of its arrow."),
    (r"undefended in battle|round in which",
     'Put the moment first, and then the test with "if".',
     "orc", "Before battle: if there is no character here, discard the top 2 cards of the deck."),
    (r"^cast (this )?(right |just |only )?(after|before|when|during)",
     'Begin with the moment, and go on with "you may cast this to".',
     "spell", "Before battle: you may cast this to prevent all damage."),
    (r"^discard (at|after|when)",
     'Put the moment first, and say which card. For this one, write "destroy this".',
     "character", "At the end of the round: destroy this."),
    (r"((from|on) a wall )?(during|in) (your|the) strategy phase",
     'For what the player may do then, begin with "Action:", and join a cost to it with "to".',
     "character", "Action: destroy this to give the orc -8 attack this round."),
    (r"(there (is|are)|has|have) none|those( walls)?|of them",
     'Name the cards or walls again, as in "there is no orc" or "wall with no character".',
     "orc", "Before the battles: lose 1 morale for each adjacent wall with no character."),
    (r"if (every|each|all) (one )?(of )?(your |the )?walls? ha(s|ve)",
     'Turn the test round: write "there is no wall with no …".',
     "character", "Before the battles: if there is no wall with no character, gain 1 morale."),
    (r"the next orc to",
     'To wait for an orc, write "Next round, when …" and a limit, or mark a wall with a counter.',
     "spell", "Next round, when an orc is revealed: kill it (once a round)."),
    (r"morale lost .*doubled|double the morale lost",
     'Write it as "double damage" for the orcs.',
     "wall", "Orcs here have double damage (even if immune)."),
    (r"wins? ties|wins instead",
     'No words turn a battle round. Write more defence, or for an orc more attack.',
     "character", "Has +2 defence."),
    (r"partner,? who",
     'Write "then your partner" and what they do. It cannot be said of the card that was passed.',
     "character", "When played: pass a card to your partner, then your partner deploys a card."),
    (r"unless",
     'Turn the test round and write "if". For a price, write "you may …, otherwise …".',
     "orc", "After battle: you may discard a card, otherwise lose 2 morale."),
    (r"or [+-]?\w+ if|[+-]\d+ instead",
     'Write both outcomes in full, as "if …, …, otherwise …".',
     "character", "When played: if your hand is empty, gain 2 morale, otherwise gain 1 morale."),
    (r"if (that|the) wall (has no orc|is free|is empty)",
     "An orc only ever moves to a wall with no orc, so leave this out.",
     "orc", "After battle: move this in the direction of its arrow."),
    (r"((at|until) the (start|end) of )?((this|each|every|a|per|your|next|the) ){1,2}turn",
     'The game has rounds: write "round".',
     "spell", "Give a character +2 defence this round."),
    (r"(?<=\w )(when|whenever|(each|every) time|(after|before) (the|a|each|every)? ?battles?"
     r"|at the (start|end) of (the|that)|during)\b.*",
     "Put the moment first, with a colon after it.",
     "rule", "At the end of the round: if there is no orc, draw a card."),
    # Actions
    (r"(lure|drag|pull|push|shift)(s|d|ed|ged)?",
     'To bring a card to another wall, write "move". To be rid of it, "destroy" or "kill".',
     "character", "When played: move an adjacent orc here."),
    (r"(take|retrieve|recover|search)s? .*(hand|deck|discards?)",
     'To bring a card to the hand, write "return … to hand".',
     "spell", "Return a character in the discards to hand."),
    (r"(reveal|turn over|flip|steal)s? the top",
     'The top of the deck can be looked at ("look at the top 3 cards and keep …") or taken.',
     "spell", "Discard the top card of the deck, then if its strength is 3 or less, deploy it."),
    (r"(swap|trade|switch|exchange|change)s? places|switch|exchange",
     'Begin with "swap".',
     "spell", "Swap 2 orcs."),
    (r"shuffle .*killed orcs.*",
     'Write "random" in place of the shuffle.',
     "orc", "When revealed: put 2 random killed orcs on top of the orc deck."),
    (r"(is|are) readied",
     'Write "ready" and which spells.',
     "spell", "Ready each spell."),
    (r"flees?|retreats?",
     'Write "repel" to put an orc back on its deck, or "remove … from the game".',
     "spell", "Repel the weakest orc."),
    (r"^(place|put) this (card|spell) on a wall",
     'A spell is never in play. Write "give", and for how long.',
     "spell", "Give a wall +4 base until the end of next round."),
    (r"you (also )?win if",
     'Begin with the moment when it is tested, and write "win the game".',
     "rule", "At the end of the round: if the round is 8 and there is no boss, win the game."),
    # Who
    (r"deployed (characters?|cards?)",
     'Characters are those on the walls anyway, so leave out "deployed". To discard one from a '
     'wall, write "destroy".',
     "spell", "Destroy a character, then give each of your characters +1 defence this round."),
    (r"the orc (that )?(he|she|it) (fought|fights|was fighting|is fighting|faces)",
     'Write just "the orc", which is the one at this wall.',
     "character", "When this falls in battle: give the orc -5 attack."),
    (r"with no defenders|at one wall",
     'Begin with "choose a wall", and go on with "the orc" or "here".',
     "spell", "Choose a wall with no character, then give the orc -3 damage this round."),
    (r"(every|each) wall that (holds|has) \w+ or",
     'A wall is picked by "with 4 or more characters". To act on a card at each such wall, put the '
     "ability on the walls.",
     "wall", "At the end of the round: if there are 4 or more characters here, destroy a character "
     "here."),
    # Other games' words
    (r"enem(y|ies)|monsters?|all(y|ies)|creatures?|units?|minions?|friendly|defenders?",
     'Your side has "characters", and the other has "orcs".',
     "character", "Other characters here have +1 defence."),
    (r"heals?|health|life|hp",
     'The town has "morale", which you "gain" or "lose".',
     "spell", "Gain 2 morale."),
    (r"atk|def|dmg|power|toughness|armou?r",
     'A character has "defence", an orc "attack" and "damage", and a wall "base".',
     "character", "Has +2 defence."),
    (r"graveyard|library",
     'The piles are "in hand", "in the deck" and "in the discards".',
     "spell", "Return a character in the discards to hand."),
    (r"ready(?= spell)",
     'Spells that are counted or spent are the ready ones anyway, so leave out "ready".'),
    (r"here or [\w ]*(adjacent|neighbouring|next)[\w ]*",
     'For this wall and its neighbours, write "within 1 wall".',
     "character", "When played: kill an orc within 1 wall with attack 12 or less."),
    (r"the (highest|lowest) [\w ]+ of",
     'Name the card first, and write such as "the strength of the strongest character here".'),
    (r"move by (itself|themselves)|use (its|their) own moves?",
     'To stop only its own moves, write "can move 0 times".',
     "orc", "Characters here can move 0 times."),
    (r"no instant effects \w+ round",
     'An instant effect is over as its card comes, so write a lasting statement, and "while".',
     "orc", "Characters here have no instant effects."),
    (r"also|now|still|already|immediately|simply|(must )?first(?! time)"
     r"|extra(?= morale)|for no effect",
     "If the card means the same without it, leave it out."),
    (r"\((?!once|only|max|at most|up to|even|first|any|rounded)[^)]*\)?",
     "If this is only a reminder, put it in [square brackets], which are not read.",
     "character", "Survives 1 [it stays the first time that it would fall]."),
))  # fmt: skip


def advice_for(sentence: str, start: int, end: int) -> Advice | None:
    """The first that fits the part that was not understood, or the end if that is blank."""
    lower = "".join(each.lower()[0] for each in sentence[: end + _REACH])
    for advice in ADVICE:
        pattern = re.compile(rf"(?<!\w)(?:{advice.pattern})(?!\w)")
        for found in pattern.finditer(lower, max(start - _REACH, 0)):
            if found.start() <= start and end <= found.end():
                return advice
    return None

"""Random one-off abilities: a moment, a test, a cost and branches of steps."""

import re
from collections.abc import Sequence

from tests.fantasy_defense.written.changes import Changes
from tests.fantasy_defense.written.motifs import MOTIFS
from tests.fantasy_defense.written.phrases import article
from tests.fantasy_defense.written.steps import ACTIONS

SHARED_MOMENTS = (
    *("Before the battles", "Before battle", "Before battle", "After battle", "Action", "Action"),
    *("When this wall wins", "When this wall wins by 3 or more", "When this wall loses"),
    *("At the start of the round", "At the end of the round", "After 1 round", "After 2 rounds"),
    *("When a spell is cast", "watch", "watch", "watch", "watch"),
    *(
        "When this wall loses by 4 or more",
        "After the invasion",
        "When morale is lost",
        "battle",
        "battle",
    ),
)
OWN_MOMENTS = {
    "character": (
        *["When played"] * 6,
        *["When this falls"] * 3,
        "When this moves",
        "When this falls in battle",
    ),
    "orc": (
        *["When revealed"] * 5,
        *["When this dies"] * 3,
        "When this moves",
        "When this dies in battle",
    ),
    "wall": ("At set-up", "At set-up"),
    "rules": ("At set-up", "At set-up"),
}
NEAR_THE_PICK = r"adjacent (?!to it)|the orc\b|the left|the right|facing|within|nearest|farthest"
TO_A_PILE = r"\b(discard|return|put|shuffle|pass|set|repel|remove(?=.* from the game))e?s? "
IN_HAND = ("is given", "is discarded from hand")
_AS_ON_A_WALL = r"{0} (is (not )?at|is alone|moved|did|was|fought|has)|(on|under) {0}\b"
NEEDS_ITS_WALL = _AS_ON_A_WALL.format("it") + "|its wall|adjacent to it|there(?! is| are)"
NEEDS_THIS_WALL = _AS_ON_A_WALL.format("this") + (
    rf"|\bhere|this wall|other [\w -]*(wall|Gate|Tower|Ditch|stone)|aside|prevent|{NEAR_THE_PICK}"
)
WATCHED = {
    "character": ("is played", "is played", "falls", "falls", "falls in battle", "moves"),
    "orc": ("is revealed", "dies", "dies", "dies in battle", "moves", "moves"),
}


class OneOffs(Changes):
    theme: Sequence[str] = ACTIONS
    """Actions that are common in one sheet, so that they meet."""

    def opening(self, moment: str) -> str:
        """Start an ability, and say its moment."""
        self.start()
        if moment == "battle":
            self.has_here = self.placed
            while re.search(
                r"with (no|an?) (?!counter)| here", walls := self.described("wall", False)
            ):
                pass
            walls = article(walls if walls != "wall" or self.placed else "wall that is defended")
            walls = "the facing wall" if self.faces(0.3) else walls
            moment = self.one_of(
                *(f"Before battle at {walls}", f"After battle at {walls}"),
                *(f"When {walls} wins", f"When {walls} loses"),
            )
            self.has_here, self.it, self.watches_walls = True, "wall", self.placed
        self.watching = (moment.startswith("When this") and "wall" not in moment) or bool(self.it)
        if moment.startswith("watch"):
            moment = self.watched(moment.removeprefix("watch").strip())
        else:
            self.moment = moment
        leaves = re.search(f"(falls|dies|leaves play|{'|'.join(IN_HAND)})( in battle)?$", moment)
        self.gone = bool(leaves) and not self.it
        self.it_is_gone = bool(leaves and self.it)
        self.is_after_death = moment.removesuffix(" in battle").endswith(" dies")
        self.is_after_move = moment.endswith((" moves", " moves by itself"))
        self.is_after_battle = bool(re.search("^After battle|falls in battle$", moment))
        if moment == "When a spell is cast":
            self.watching = True
            return moment + " in both rows" * (self.placed and self.chance(0.4))
        return moment

    def watched(self, event: str) -> str:
        """A moment of other cards: this event, or else any."""
        sorts = ["character"] * 2 + ["orc"] * (event in ("", "moves", "leaves play"))
        sort = self.one_of(*sorts)
        event = event or self.one_of(*WATCHED[sort])
        self.has_here = self.placed
        who = self.kind(sort) if event in IN_HAND else self.described(sort, False)
        self.has_here, self.watching, self.it, self.moment = True, True, sort, "watch"
        return f"When {article(who)} {event}"

    def out_of_reach(self, moment: str) -> str:
        """A pattern of what cannot be said at this moment, as a card in hand is at no wall."""
        if not moment.endswith(IN_HAND):
            return ""
        held = "|return (this|it) to hand" * moment.endswith("is given")
        return (NEEDS_THIS_WALL if self.gone else NEEDS_ITS_WALL) + held

    def never(self, moment: str) -> str:
        """A pattern of what could never apply: a card that was put away, or a battle too early."""
        put_away = r"(from the game|aside|put .* under \w+).*\bit\b"
        is_early = re.match(r"$|Action|At set|At the start|After the inv|Before the b", moment)
        patterns = [put_away] * (not self.watching) + ["(won|lost) this round"] * bool(is_early)
        return "|".join(patterns)

    def one_off(self, moment: str) -> str:
        moment = self.opening(moment)
        needs_here = moment == "Action for each player" and self.chance(0.5)
        text = self.retried(
            lambda: self.after_opening(moment),
            without="|".join(filter(None, (self.out_of_reach(moment), self.never(moment)))),
            holding=r"\bhere|this wall|the orc\b" * needs_here,
        )
        return f"{moment}: {text}" if moment else text

    def after_opening(self, moment: str) -> str:
        is_action, is_personal = moment.startswith("Action"), moment == "Action for each player"
        condition = f"if {self.conditions()}, " * self.chance(0.4 if self.is_after_battle else 0.25)
        self.in_turns = is_personal or self.chance(0.12 if self.coop else 0.02)
        body = self.body()
        declinable = body.startswith("you may") and not is_action
        if self.in_turns and not is_personal:
            verb = "may" if body.startswith("you may") else "must"
            body = f"each player {verb} {body.removeprefix('you may ')}"
        otherwise = f", otherwise {self.body()}" if (condition or declinable) else ""
        limit = self.one_of(" (once a round)", " (once a round)", " (once a game)")
        if not is_action and self.chance(0.3):
            limit = self.one_of(" (first time each round)", " (first time only)")
        limited = moment and self.chance(0.4 if self.watching else 0.1)
        if is_action and re.match(r"(you may )?(lose \d morale|remove [\w ]+ supply) to", body):
            limit, limited = " (any number of times)", not otherwise
        text = condition + body + otherwise * (self.chance(0.35) and "then if" not in body)
        return text + self.piercing(text) + limit * bool(limited)

    def piercing(self, text: str) -> str:
        is_kept_off = self.sort not in ("orc", "rules") and re.search("orc|shield", text)
        return " (even if immune)" * bool(is_kept_off and self.chance(0.2))

    def offer(self, share: float) -> str:
        """`you may`, a cost, both or neither."""
        lead = "you may " * self.chance(share)
        if self.chance(0.5 if lead else 0.2 if self.moment.startswith("Action") else 0.05):
            self.is_paying = True
            lead += f"{self.followed(self.cost())} to "
            self.is_paying = False
        return lead

    def body(self) -> str:
        before = self.it, self.it_is_gone, self.lost
        lead = self.offer(0.25)
        paid = self.it, self.it_is_gone, self.lost
        branches = []
        for left in range(self.one_of(1, 1, 1, 1, 1, 1, 2, 2, 3), 0, -1):
            steps = (self.step() for _ in range(self.one_of(1, 1, 1, 2, 2, 3)))
            branches.append(", then ".join(steps))
            while left == 1 and self.chance(0.4 if self.rolled else 0.15):
                branches[-1] += self.tested_steps()
            (self.it, self.it_is_gone, self.lost), self.rolled = paid, False
        self.it, self.it_is_gone, self.lost = before
        return lead + ", or ".join(branches)

    def tested_steps(self) -> str:
        could_mislead = not self.placed and not self.watching
        while re.search(NEAR_THE_PICK, conditions := self.conditions()) and could_mislead:
            pass
        it, rolled, steps = self.it, self.rolled, self.step().replace(", then ", ", and ")
        self.it, self.rolled = it if self.it == it else "", rolled  # The step may be passed over.
        return f", then if {conditions}, {steps}" + f" and {self.gain()}" * self.chance(0.3)

    def step(self) -> str:
        """After a pick, a spell's `adjacent` or `the orc` could mean two things."""
        has_picked = self.it or self.lost or self.picked
        could_mislead = not self.placed and bool(has_picked) and not self.watching
        words = self.retried(lambda: getattr(self, self.action())(), NEAR_THE_PICK * could_mislead)
        return self.followed(words)

    def followed(self, step: str) -> str:
        """Note whether a step leaves `it` in a pile, where little can be done to it."""
        if self.it in ("character", "orc") and (taken := re.search(TO_A_PILE, step)):
            self.it_is_gone |= not self.watching or step[taken.end() :].startswith("it ")
        return step

    def action(self) -> str:
        if self.chance(0.01):
            return self.one_of(*MOTIFS[self.one_of(*MOTIFS)].actions)
        if self.motifs and self.chance(0.11):
            return self.one_of(*MOTIFS[self.one_of(*self.motifs)].actions)
        return self.random.choice(self.theme if self.chance(0.6) else ACTIONS)

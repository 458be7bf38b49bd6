"""The whole text of a card, a wall or a house rule, at random from the grammar."""

import re

from tests.fantasy_defense.written.motifs import BURIED, MOTIFS
from tests.fantasy_defense.written.one_offs import OWN_MOMENTS, SHARED_MOMENTS
from tests.fantasy_defense.written.phrases import article
from tests.fantasy_defense.written.replacements import Replacements
from tests.fantasy_defense.written.statements import Statements


class Texts(Replacements, Statements):
    def text(self) -> str:
        self.buries = False
        if self.holder == "spell":
            sentences = [self.one_off("") for _ in range(self.random.choice((0, 1, 1, 1, 2)))]
            is_delayed = not sentences or self.chance(0.15) or self.favours("recasting", 0.6)
            sentences += [self.later()] if is_delayed else []
            sentences += ["Cannot be readied"] * self.chance(0.15)
        else:
            sentences = [self.ability() for _ in range(self.one_of(1, 1, 1, 2, 2, 3))]
        if self.holder in ("spell", "character") and self.chance(0.07):
            sentences.append(self.play_only_if())
        if self.holder == "character" and (self.chance(0.08) or self.favours("supplies", 0.1)):
            sentences.append(self.price())
        if self.sort == "orc" and self.favours("orcs", 0.5):
            sentences.append(self.arrival())
        sentences = [*self.sources(". ".join(sentences)), *sentences]
        sentences[-1] = self.for_one_game(sentences[-1])
        return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)

    def for_one_game(self, sentence: str) -> str:
        is_always = re.search(
            r"\. |otherwise|lay only|To play|be readied|would drop|rrives", sentence
        )
        if is_always or not self.chance(0.04):
            return sentence
        return f"{'Co-op' if self.coop == self.chance(0.7) else 'Solo'}: {sentence}"

    def sources(self, text: str) -> list[str]:
        """Abilities that put there the cards and the named counters that a text looks for."""
        steps = []
        if re.search("under this|set aside", text) and not self.buries:
            steps.append(self.filled(f"put {BURIED} under this"))
        names = re.findall(r"(ore|apple|doom) counters? (?:on|from) this\b(?! wall)", text)
        steps += [f"add 2 {name} counters to this" for name in sorted(set(names))]
        if not steps:
            return []
        moment = {"spell": "", "character": "When played: ", "orc": "When revealed: "}
        return [moment.get(self.sort, "At the start of the round: ") + ", then ".join(steps)]

    def filled(self, pattern: str) -> str:
        """Settle each `{this|that}`, and give `ore` one of the sheet's names of counters."""
        text = re.sub(r"{(.*?)}", lambda part: self.random.choice(part[1].split("|")), pattern)
        return re.sub(r"\bore\b", self.one_of(*self.counter_names), text)

    def moment_of_motifs(self) -> str:
        """A moment that the sheet favours, or seldom any motif's. Empty if none is drawn."""
        moments = [
            moment
            for name, motif in MOTIFS.items()
            if self.favours(name, 0.15)
            for holder in (self.sort, "any")
            for moment in motif.moments.get(holder, ())
        ]
        return self.random.choice(moments or [""])

    def ability(self) -> str:
        if self.sort in ("character", "orc") and self.chance(0.06):
            return f"Survives {self.one_of(1, 1, 2)}. {self.one_off('When this survives')}"
        if self.chance(0.015):
            return self.last_stand()
        if self.chance(0.01) or self.favours("falls", 0.1 if self.sort == "orc" else 0.3):
            return self.rescue()
        for name in self.motifs:
            patterns = MOTIFS[name].abilities.get(self.holder)
            if patterns and self.chance(0.6 if self.holder == "boss" else 0.08):
                return self.filled(self.one_of(*patterns))
        if self.holder == "rules" and self.chance(0.15 if self.coop else 0.03):
            return self.one_off("Action for each player")
        if moment := self.moment_of_motifs():
            return self.one_off(moment)
        if self.holder == "orc" and self.chance(0.1):
            back = "When this dies: put this on top of the orc deck (once a game)"
            again = "After battle: fight this battle again (once a round)"
            return self.one_of(
                back, again, "Immune", "Immune to spells", "After battle: move this to the left"
            )
        if self.chance(0.35):
            text = self.statements()
            return text + self.piercing(text)
        return self.one_off(self.one_of(*OWN_MOMENTS[self.sort], *SHARED_MOMENTS))

    def later(self) -> str:
        """A spell's ability for another moment than its casting."""
        span = ("This round", "This round", "Next round", "Until the end of next round")
        span = self.one_of(*span, "From now on")
        if self.favours("falls", 0.5) or self.favours("recasting", 0.15):
            if self.chance(0.4):
                return self.rescue(by_casting=True)
            return f"{span}, w{(self.last_stand() if self.chance(0.2) else self.rescue())[1:]}"
        moments = (each for each in SHARED_MOMENTS if not re.match(r"Action|After \d", each))
        moment = self.moment_of_motifs() or self.one_of(*moments)
        if self.chance(0.55) or self.favours("recasting", 0.7):
            text = self.one_off(moment)
            return f"{span}, {text[0].lower()}{text[1:]}"
        moment = self.opening(moment)
        return f"{moment}: {self.retried(self.casting, without=self.out_of_reach(moment))}"

    def casting(self) -> str:
        condition = f"if {self.conditions()}, " * self.chance(0.25)
        if self.chance(0.25):
            return f"{condition}ready this (once a round)"
        return f"{condition}you may cast this to {self.step()}"

    def price(self) -> str:
        if self.favours("supplies", 0.7):
            self.start()
            return f"To play this: {self.payment()}"
        kind = article(self.kind("character"))
        costs = "discard a card", "discard 2 random cards", f"discard {kind}", "lose 2 morale"
        others = f"destroy {kind}", "destroy a character here", "spend a spell"
        return f"To play this: {self.one_of(*costs, *others)}"

"""Random abilities that take the place of a fall, or of the loss of the last morale."""

from tests.fantasy_defense.written.one_offs import OneOffs
from tests.fantasy_defense.written.phrases import article


class Replacements(OneOffs):
    def last_stand(self) -> str:
        self.start()
        self.gone = False
        more = f", then {self.one_of(self.draw, self.gain, self.lose)()}" * self.chance(0.5)
        limit = f"(once a {self.one_of('game', 'game', 'round')})"
        return f"When morale would drop to 0: it drops to 1 instead{more} {limit}"

    def rescue(self, by_casting: bool = False) -> str:
        """`would fall`, often optional or with a test, so that the next such ability is asked."""
        moment = self.fall()
        condition = f"if {self.conditions()}, " * self.chance(0.35)
        if by_casting:
            return f"{moment}: {condition}you may cast this to {self.instead()}"
        if self.chance(0.15):
            return f"{moment}: {self.counted_save()}"
        lead = self.offer(0.5)
        before = dict(vars(self))
        branches = [self.instead()]
        if self.chance(0.2):
            vars(self).update(before)
            branches.append(self.instead())
        tested = self.tested_steps() if not self.it_is_gone and self.chance(0.15) else ""
        limit = self.one_of(" (once a game)", " (once a round)", " (first time each round)")
        limit *= self.chance(0.3 if lead or condition else 0.7)
        return f"{moment}: {condition}{lead}{', or '.join(branches)}{tested}{limit}"

    def fall(self) -> str:
        self.start()
        self.gone = self.sort == "character" and self.chance(0.5)
        self.has_here = self.placed
        who = "character" if self.chance(0.4) else self.described("character", False)
        self.has_here, self.watching, self.it, self.it_is_gone = True, True, "character", True
        self.moment, self.is_after_battle = "would fall", self.chance(0.35)
        who = "this" if self.gone else article(who)
        return f"When {who} would fall{' in battle' * self.is_after_battle}"

    def counted_save(self) -> str:
        counter, who = self.counter(), "this" if self.gone else "it"
        return self.one_of(
            f"if {who} has 1 or fewer {counter}s, save it, then add {article(counter)} to {who}",
            f"if {who} has 1 or more {counter}s, save it, then remove 1 {counter} from {who}",
        )

    def instead(self) -> str:
        """One branch, which begins with what becomes of the card."""
        if self.chance(0.55):
            self.gone = self.it_is_gone = False
            return "save it" + f", then {self.step()}" * self.chance(0.5)
        who = self.one_of("it", self.gone and "this")
        host = self.host() if self.gone or self.chance(0.3) else "this"
        taken = self.one_of(
            *(f"return {who} to hand", f"return {who} to hand", f"remove {who} from the game"),
            f"put {who} {self.one_of('on top of', 'at the bottom of')} the deck",
            *[f"put {who} under {host}"] * (4 if "under" in self.motifs else 1),
        )
        the_card = r"\b(it|this(?! round| wall))\b" if self.gone else r"\bit\b"
        more = f", then {self.retried(self.step, without=the_card)}" * self.chance(0.4)
        return f"{taken} instead{more}"

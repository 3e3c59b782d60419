"""What happens on a scoreboard, in one language."""

from collections.abc import Sequence

from workshop.language import Words
from workshop.rules.game import Fact
from workshop.rules.refusal import Refused
from workshop.rules.scoreboard import facts
from workshop.rules.scoreboard.cards import Pack


class Wording:
    def __init__(self, pack: Pack, words: Words) -> None:
        self.pack, self.words = pack, words

    def fact(self, fact: Fact, names: Sequence[str]) -> str:
        words = self.words
        match fact:
            case facts.Scored(seat, points):
                name = words("scoreboard.team") if seat is None else names[seat]
                return words("scoreboard.fact.scored", name=name, points=f"{points:+}".replace("-", "−"))
            case facts.RoundBegan(round):
                return words("scoreboard.phase.play", n=round)
            case facts.EventRevealed(round, event):
                return words("scoreboard.fact.event", n=round, event=self.pack.events[event].name)
            case facts.LastRoundCalled():
                return words("scoreboard.phase.last")
        return words("scoreboard.phase.over")

    def refusal(self, refused: Refused, names: Sequence[str]) -> str:
        return self.words.refusal(refused)

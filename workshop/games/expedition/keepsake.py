"""The Expedition's part of a take-home page: a crew's missions, and whose tasks a student's cards did."""

from collections import Counter

from workshop.box.keepsake import Keepsake, KeepsakeItem, Played
from workshop.language import Words
from workshop.rules.expedition import facts
from workshop.rules.expedition.missions import Pack


def keepsake(played: Played, pack: Pack, words: Words) -> Keepsake:
    helped: list[str] = []
    helped_by: list[str] = []
    for game, own in played:
        plays = {
            fact.card: (step, fact.seat) for step, fact in game.facts if isinstance(fact, facts.CardPlayed)
        }
        for step, done in game.facts:
            if isinstance(done, facts.TaskDone) and (giver := plays[done.card][1]) != done.seat:
                if game.was_playing(own, *plays[done.card]):
                    helped.append(game.names[done.seat])
                elif game.was_playing(own, step, done.seat):
                    helped_by.append(game.names[giver])
    won = {game.level for game, _ in played if game.result.winners}
    entries = tuple(
        KeepsakeItem(
            "task-done" if number in won else "ship",
            words("expedition.take_home.mission", n=number, name=pack.mission(number).name),
            (
                words("expedition.take_home.won" if number in won else "expedition.take_home.not_yet"),
                words("expedition.take_home.tries", n=tries),
            ),
        )
        for number, tries in sorted(Counter(game.level for game, _ in played).items())
    )
    last_word = words("expedition.take_home.last_word")
    return Keepsake(entries, tuple(dict.fromkeys(helped)), tuple(dict.fromkeys(helped_by)), last_word)

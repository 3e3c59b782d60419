"""Tables are revealed one by one. Each player who did not win says a sentence in the winner's praise."""

from workshop.lesson.outcomes import standings
from workshop.lesson.room import Room
from workshop.model import typed
from workshop.model.lesson import Lesson, Player, Praise, Table
from workshop.rules.refusal import Refused


def programme(room: Room) -> list[standings.Contest]:
    """Returns what is revealed, in order. One slide comes before these, and one of all tables after."""
    return standings.Standings(room).contests


def is_brief(lesson: Lesson) -> bool:
    """Whether the ceremony is one screen for the whole class, with praise spoken at the tables."""
    return "all_tables" in lesson.plan.steps[lesson.plan.play_place + 1].show


def is_kept_secret(room: Room, table: Table) -> bool:
    """Whether a table's devices must wait for the projector to reveal scores that were hidden."""
    lesson = room.lesson
    if not (lesson.settings.hide_scores and lesson.clock.stage == "ceremony" and lesson.status != "ended"):
        return False
    ahead = [] if is_brief(lesson) else programme(room)[lesson.slide :]
    return any(each.table == table.number for each in ahead)


def speakers(room: Room, table: Table) -> list[Player]:
    """Returns the players who have yet to give praise, in seat order.

    A crew has no single winner to praise.
    """
    if is_brief(room.lesson):
        return []
    ranked = standings.Standings(room)
    played = (ranked.without_honours(each) for each in ranked.contests if each.table == table.number)
    games = [game for results in played if not results.together for game in results.honoured]
    if not games or room.live(table):
        return []
    spoken = {praise.player for praise in table.praise}
    others = [
        room.lesson.players[e.player] for e in games[-1].entrants if e not in games[-1].winners and not e.bot
    ]
    return [player for player in others if player.table == table.number and player.id not in spoken]


def on_show(room: Room, table: Table) -> list[Praise]:
    return [said for said in table.praise if said.approved and room.history.counts(said.player)]


def may_speak_for(player: Player, speaker: Player) -> bool:
    """Whether a player's device may act for this speaker.

    A paper table often has one phone, which is passed around.
    """
    return speaker.table == player.table and speaker.device in (None, player.device)


def praise(room: Room, player: Player, text: str | None) -> None:
    """Records a player's praise, spoken if there is no text. A typed sentence waits for approval."""
    table = room.table_of(player)
    if room.lesson.clock.stage != "ceremony" or player not in speakers(room, table):
        raise Refused("ceremony.not_asked")
    sentence = "" if text is None else typed.line(text, typed.LONGEST_SENTENCE, "typed.no_sentence")
    with room.changing(table):
        table.praise.append(Praise(player.id, sentence))


def review(room: Room, player: Player, approved: bool) -> None:
    """Approves a typed sentence, or else erases it."""
    with room.changing() as lesson:
        for table in lesson.tables.values():
            for said in table.praise:
                if said.player == player.id:
                    said.text, said.approved = said.text if approved else "", approved and bool(said.text)

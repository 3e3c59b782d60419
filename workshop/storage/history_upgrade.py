"""The migration from database 2 to lessons with a history. It works on plain JSON, and never changes."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from msgspec import DecodeError, json
from sqlite_utils import Database

Json = dict[str, Any]


def with_a_history(lesson: Json, last_students: dict[int, int]) -> Json:
    """Moves what players' flags, lineups and the roll said of the past into a history.

    `last_students` has each class's highest id: whoever is added from now on was not in its lessons.
    """
    players = {id: player for id, player in lesson.get("players", {}).items() if not player.get("claims")}
    history: list[Json] = []
    if last := last_students.get(lesson["settings"].get("school_class")):
        history.append({"entry": "class_listed", "last_student": last})
    for player in players.values():
        player.pop("claims", None)
        # The name that was taken away was not kept.
        player["former_names"] = ["?"] if player.pop("renamed", False) else []
        if not player.get("bot"):
            history.append({"entry": "let_in", "player": player["id"], "student": player.get("student")})
        if player.get("status") in ("asking", "removed"):
            player["status"] = "removed"
            history.append({"entry": "removed", "player": player["id"]})
    for student, present in lesson.pop("roll", {}).items():
        history.append({"entry": "marked", "student": int(student), "present": present})
    for table in lesson.get("tables", {}).values():
        table.pop("stopwatch", None)
        for lineup in table.get("lineups", ()):
            history += _seatings(lineup, players)
    addresses = set(lesson.pop("joined_at", {}).values()) - {""}
    # A lesson without a class did not say when it was last used, so that counts as long ago.
    last_used = lesson.pop("attended", 0) or 1
    return _in_parts(
        lesson
        | {"players": players, "history": history, "addresses": sorted(addresses), "last_used": last_used}
    )


def _in_parts(lesson: Json) -> Json:
    """Gathers each feature's fields of the lesson, and of its players, in an object of their own."""

    def taken(fields: Json, *names: str) -> Json:
        return {name: fields.pop(name) for name in names if name in fields}

    for player in lesson["players"].values():
        enrolment = taken(player, "student", "number", "full_name", "nickname")
        player["enrolment"] = None if enrolment.get("student") is None else enrolment
        player["naming"] = taken(player, "typed_in", "former_names")
        player["access"] = taken(player, "shares", "recovery_code")
        player["notices"] = taken(player, "hand_raised", "moved_from")
    lesson["admission"] = taken(lesson, "locked", "addresses")
    lesson["questionnaire"] = taken(lesson, "questions", "answers", "asking")
    lesson["group_tables"] = lesson.pop("plan", {})
    crews = lesson.pop("crews", {})
    lesson["rehearsal"] = {"crews": crews} if lesson.get("rehearsal") else None
    return lesson


def _seatings(lineup: Json, players: Json) -> list[Json]:
    holders = lineup.pop("holders")
    lineup.pop("seen", None)
    bot_moves = lineup.pop("bot_moves", {})

    def is_automatic(id: int) -> bool:
        return bool(players[str(id)].get("bot") or players[str(id)].get("stand_in"))

    in_the_end = [[id for id in ids if not is_automatic(id)] for ids in holders]
    spells = lineup.pop("spells", None) or [{"since": [0, 0], "people": in_the_end}]
    # A deleted student left no trace, so a seat with no holder and no bot was theirs: player 0's.
    nobody = [[] if ids or str(seat) in bot_moves else [0] for seat, ids in enumerate(holders)]
    return [
        {
            "entry": "seated",
            "match": lineup["match"],
            "since": spell["since"],
            "in_person": [people or ids for people, ids in zip(spell["people"], nobody, strict=False)],
            "others": [[] if people else ids for people, ids in zip(spell["people"], holders, strict=False)],
        }
        for spell in spells
    ]


def find_crews_wins(db: Database) -> None:
    """Notes the missions that each crew won in the lessons that are still stored."""
    ids, won = dict(db.execute("SELECT CAST(name AS BLOB), id FROM crews").fetchall()), defaultdict(set)
    result = "SELECT result FROM steps WHERE lesson = ? AND match = ? ORDER BY number DESC LIMIT 1"
    for (text,) in db.execute("SELECT CAST(lesson AS BLOB) FROM lessons NOT INDEXED").fetchall():
        with suppress(DecodeError, ValueError, LookupError, TypeError, AttributeError):
            lesson = json.decode(text)
            for table in () if lesson.get("rehearsal") else lesson["tables"].values():
                for lineup in (each for each in table["lineups"] if each["crew"]):
                    # A crew may have been renamed since, but the table's last one is known by its id.
                    id = table["crew"] if lineup["crew"] == table["lineups"][-1]["crew"] else None
                    (last,) = db.execute(result, (lesson["code"], lineup["match"])).fetchone()
                    if json.decode(last).get("winners"):
                        won[id or ids.get(lineup["crew"].encode())].add(lineup["level"])
    for id, unlocked in db.execute(
        "SELECT id, CAST(unlocked AS INTEGER) FROM crews WHERE unlocked > 1"
    ).fetchall():
        levels = sorted(level for level in won[id] if level <= unlocked)  # it may have been reset
        db.execute("UPDATE crews SET won = ? WHERE id = ?", (json.encode(levels).decode(), id))

"""Classes and crews, which outlast lessons."""

from msgspec import convert, json
from msgspec.structs import asdict, replace

from workshop.ids import ClassId, CrewId
from workshop.model.classes import SchoolClass
from workshop.model.lesson import Crew
from workshop.storage.database import DataFile, as_text

_CREW_COLUMNS = Crew.__struct_fields__


class ClassRows(DataFile):
    def classes(self) -> list[SchoolClass]:
        """Lists the classes, oldest first."""
        return [self._class(*row) for row in self.rows("SELECT id, class FROM classes ORDER BY id")]

    def school_class(self, id: ClassId | None) -> SchoolClass | None:
        text = self.one("SELECT class FROM classes WHERE id = ?", id)
        return None if id is None or text is None else self._class(id, text)

    def _class(self, id: ClassId, text: str) -> SchoolClass:
        with self.decoding():
            return replace(json.decode(text, type=SchoolClass), id=id)

    def add_class(self, school_class: SchoolClass) -> SchoolClass:
        """Stores a new class, and returns it with its id."""
        return replace(school_class, id=self.insert("classes", {"class": as_text(school_class)}))

    def save_class(self, school_class: SchoolClass) -> None:
        text = as_text(replace(school_class, revision=school_class.revision + 1))
        self.db.execute("UPDATE classes SET class = ? WHERE id = ?", (text, school_class.id))

    def _crews(self, which: str, *values: object) -> list[Crew]:
        rows = self.rows(f"SELECT {', '.join(_CREW_COLUMNS)} FROM crews {which}", *values)
        with self.decoding():
            named = [dict(zip(_CREW_COLUMNS, row, strict=True)) for row in rows]
            return convert(
                [each | {"won": json.decode(each["won"])} for each in named], list[Crew], strict=False
            )

    def crews_of_no_class(self, newest: int = -1) -> list[Crew]:
        of_classes = "SELECT json_extract(value, '$.crew') FROM classes, json_each(class, '$.crews')"
        return self._crews(f"WHERE id NOT IN ({of_classes}) ORDER BY id DESC LIMIT ?", newest)

    def crews(self, newest: int = -1) -> list[Crew]:
        return self._crews("ORDER BY id DESC LIMIT ?", newest)

    def crew(self, id: CrewId | None) -> Crew | None:
        return next(iter(self._crews("WHERE id = ?", id)), None)

    def add_crew(self, game: str, name: str) -> Crew:
        return Crew(CrewId(self.insert("crews", {"game": game, "name": name, "unlocked": 1})), game, name, 1)

    def save_crew(self, crew: Crew) -> None:
        columns = ", ".join(f"{column} = :{column}" for column in _CREW_COLUMNS if column != "id")
        self.db.execute(
            f"UPDATE crews SET {columns} WHERE id = :id", asdict(crew) | {"won": as_text(crew.won)}
        )

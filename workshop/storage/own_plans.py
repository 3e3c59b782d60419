"""A teacher's own plans, and the slides that plans and lessons name."""

from collections.abc import Mapping

from msgspec import json

from workshop.model.own_plan import OWN_SLIDES, SLIDE_NAME, OwnPlan
from workshop.storage.database import DataFile, as_text


class OwnPlanRows(DataFile):
    def own_plans(self) -> list[OwnPlan]:
        """Lists the plans, oldest first."""
        with self.decoding():
            rows = self.rows("SELECT plan FROM plans ORDER BY rowid")
            return [json.decode(text, type=OwnPlan) for (text,) in rows]

    def own_plan(self, id: str) -> OwnPlan | None:
        text = self.one("SELECT plan FROM plans WHERE id = ?", id)
        with self.decoding():
            return None if text is None else json.decode(text, type=OwnPlan)

    def save_own_plan(self, own: OwnPlan, slides: Mapping[str, bytes]) -> None:
        """Saves a plan, with those of these `slides` that it shows and that are not stored yet."""
        new = {name: slides[name] for name in (slides.keys() & own.slides) - self._slide_names()}
        if new:
            self.check_room(sum(map(len, new.values())))
        with self.saving():
            for name, content in new.items():
                self.insert("slides", {"name": name, "content": content})
            sql = "INSERT INTO plans (id, plan) VALUES (?, ?) ON CONFLICT DO UPDATE SET plan = excluded.plan"
            self.db.execute(sql, (own.id, as_text(own)))

    def slide(self, name: str) -> bytes | None:
        content: bytes | None = self.one("SELECT content FROM slides WHERE name = ?", name)
        return content

    def _slide_names(self) -> set[str]:
        return {name for (name,) in self.rows("SELECT name FROM slides")}

    def _slides_named_in(self, table: str, column: str) -> set[str]:
        """Finds the slides that a column names.

        Nothing is decoded, so even a damaged document keeps its slides.
        """
        sql = f"SELECT CAST({column} AS BLOB) FROM {table} WHERE instr({column}, ?)"
        texts = (text.decode("latin-1") for (text,) in self.rows(sql, OWN_SLIDES))
        return {name for text in texts for name in SLIDE_NAME.findall(text)}

    def slides_in_plans(self) -> set[str]:
        return self._slides_named_in("plans", "plan")

    def unused_slides(self) -> dict[str, int]:
        """Returns the slides that no plan and no lesson names, with their sizes in bytes."""
        if unused := self._slide_names() - self.slides_in_plans():
            unused -= self._slides_named_in("lessons", "lesson")
        return {name: self.one("SELECT length(content) FROM slides WHERE name = ?", name) for name in unused}

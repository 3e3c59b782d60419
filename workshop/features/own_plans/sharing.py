"""Her plan, with its slides and questions, as a part of an edition's .zip file."""

import re

from workshop.box.faults import Fault
from workshop.features.cards.edition_parts import EditionPart, Files, Keeper
from workshop.features.own_plans import keeping
from workshop.features.own_plans.files import PLAN_FILE, plan_as_files, plan_from_files
from workshop.model.own_plan import SLIDE_NAME
from workshop.web import replies
from workshop.web.services import services


def _on_offer(game: str) -> dict[str, str]:
    plans, words = services().lessons.store.own_plans(), replies.pages().words
    return {own.id: words("own_plan.shared.with", name=own.name) for own in plans if own.game == game}


def _write(id: str) -> Files:
    return plan_as_files(services().lessons.store, id)


def _read(files: Files) -> Keeper:
    server = services()
    own, slides = plan_from_files(server.lessons.store, server.boxes, files, server.background_workers)

    def keep() -> Fault:
        return Fault(
            "own_plan.shared.kept", {"name": keeping.keep_new(server.lessons.store, own, slides).name}
        )

    return keep


PLAN = EditionPart(
    name="plan",
    without="own_plan.shared.without",
    files=re.compile(f"{re.escape(PLAN_FILE)}|{SLIDE_NAME.pattern}"),
    on_offer=_on_offer,
    write=_write,
    read=_read,
)

"""The list of features, and what each adds to the application."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from flask import Blueprint

from workshop.features.backups import backup_routes, upkeep
from workshop.features.cards import card_routes, library_routes, own_cards, own_images
from workshop.features.cards.edition_parts import EditionPart
from workshop.features.class_deck import desk_routes, maker_routes
from workshop.features.class_deck.step import DeckDebrief, MakeCards
from workshop.features.classes import attendance_routes, class_routes, join_routes
from workshop.features.classes.lists import class_drafts, list_routes
from workshop.features.gradebook import gradebook_routes, marking_routes
from workshop.features.guide import guide_routes
from workshop.features.handouts import export_routes, teaching_plan_routes
from workshop.features.hosting import hosted_routes
from workshop.features.lesson_form import form_routes
from workshop.features.network import check_routes, connection, wifi_routes
from workshop.features.own_plans import plan_routes, sharing, showing
from workshop.features.print_shop import shop_routes
from workshop.features.questions import console_routes, phone_routes
from workshop.features.questions.step import Questions
from workshop.features.studio import editor_routes
from workshop.features.tutorial import learner_routes, practices
from workshop.features.tutorial.step import TutorialStep
from workshop.model.own_plan import OWN_SLIDES
from workshop.web.services import FeatureState, Services
from workshop.web.steps.kind import StepKind


@dataclass(frozen=True, kw_only=True)
class Feature:
    public: Sequence[Blueprint] = ()
    console: Sequence[Blueprint] = ()  # under /console, for the facilitator alone
    state: Callable[[Services], FeatureState] | None = None  # made once for each teacher
    steps: Mapping[str, Callable[[Services], StepKind]] = field(default_factory=dict)  # kinds, by name
    edition_parts: Sequence[EditionPart] = ()  # what it adds to a shared .zip file


FEATURES = (
    Feature(console=[backup_routes.routes], state=upkeep.DataUpkeep),
    Feature(
        public=[own_images.routes],
        console=[card_routes.routes, library_routes.routes],
        state=own_cards.CardsInUse,
    ),
    Feature(
        public=[join_routes.routes],
        console=[class_routes.routes, list_routes.routes, attendance_routes.routes],
        state=class_drafts.UnsavedList,
    ),
    Feature(
        public=[maker_routes.routes],
        console=[desk_routes.routes],
        steps={"make_cards": lambda _: MakeCards(), "deck_debrief": lambda _: DeckDebrief()},
    ),
    Feature(console=[gradebook_routes.routes, marking_routes.routes]),
    Feature(console=[guide_routes.routes]),
    Feature(console=[export_routes.routes, teaching_plan_routes.routes]),
    Feature(public=[hosted_routes.routes]),
    Feature(console=[form_routes.routes]),
    Feature(
        public=[check_routes.routes],
        console=[connection.routes, wifi_routes.routes],
        state=check_routes.ConnectionCheck,
    ),
    Feature(
        public=[showing.routes],
        console=[plan_routes.routes],
        steps={OWN_SLIDES: showing.OwnSlides},
        edition_parts=[sharing.PLAN],
    ),
    Feature(console=[shop_routes.routes]),
    Feature(console=[editor_routes.routes]),
    Feature(
        public=[phone_routes.routes],
        console=[console_routes.routes],
        steps={"questions": lambda _: Questions()},
    ),
    Feature(
        public=[learner_routes.routes],
        console=[learner_routes.console_routes],
        state=practices.Practices,
        steps={"tutorial": lambda _: TutorialStep()},
    ),
)

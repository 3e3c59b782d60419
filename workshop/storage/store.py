"""A data folder's database, with all its queries."""

from workshop.storage.card_pictures import CardPictureRows
from workshop.storage.card_sets import CardSetRows
from workshop.storage.classes import ClassRows
from workshop.storage.lessons import LessonRows
from workshop.storage.own_plans import OwnPlanRows
from workshop.storage.secrets import SecretRows


class Store(LessonRows, ClassRows, CardSetRows, CardPictureRows, OwnPlanRows, SecretRows):
    """The database, with a base class for each subject's queries. No other package writes SQL."""

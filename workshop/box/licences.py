"""The licences that an edition may have. `licence.<id>.allows` says in one sentence what each permits."""

from workshop.box.columns import Vocabulary
from workshop.language import translations

LICENCES = ("cc0", "cc-by", "cc-by-sa", "cc-by-nc-sa", "reserved")
LICENCE_WORDS = Vocabulary({id: translations()[f"licence.{id}.name"] for id in LICENCES})

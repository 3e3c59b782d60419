"""Ties the backups to a running server."""

from workshop.features.backups.backup_schedule import BackupSchedule
from workshop.features.backups.data_swap import DataSwap
from workshop.model.lesson import Lesson
from workshop.web.services import Chore, FeatureState, Services

BACKUP_CHECK = 1  # seconds


class DataUpkeep(FeatureState):
    def __init__(self, server: Services) -> None:
        self.schedule = BackupSchedule(server.lessons, server.resources.backup_worker)
        self.swap = DataSwap(server.lessons, self.schedule, server.background_workers, server.console_key)

    def chores(self) -> list[Chore]:
        return [(BACKUP_CHECK, self.schedule.tick)]

    def lesson_changed(self, lesson: Lesson) -> None:
        self.schedule.follow(lesson)

    def close(self) -> None:
        self.schedule.interrupt()

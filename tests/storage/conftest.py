from tests.lesson.conftest import lessons

__all__ = ["lessons"]

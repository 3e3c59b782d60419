"""What the cookies hold: a device's random value, and the console's proof of its secret link."""

from hashlib import sha256

from itsdangerous import BadSignature, TimestampSigner

CONSOLE, REMOTE = "console", "remote"
A_SCHOOL_DAY = 10 * 3600  # seconds


def digest(secret: str) -> str:
    """Hashes a device's or a console's secret.

    Only this is stored or shown in a page, and it opens nothing.
    """
    return sha256(secret.encode()).hexdigest()[:32]


def for_console(key: str, lasting: bool) -> str:
    return TimestampSigner(key).sign(f"{digest(key)}.{'lasting' if lasting else 'today'}").decode()


def named_in(cookie: str) -> str:
    return cookie.partition(".")[0]


def is_lasting(cookie: str) -> bool:
    return cookie.partition(".")[2].startswith("lasting.")


def opens(cookie: str, key: str) -> bool:
    """Whether a cookie opens the console.

    The server checks its age, as a browser's session may last weeks.
    """
    try:
        TimestampSigner(key).unsign(cookie, max_age=None if is_lasting(cookie) else A_SCHOOL_DAY)
    except BadSignature:
        return False
    return True

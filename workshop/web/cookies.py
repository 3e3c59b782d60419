"""What the cookies hold: a device's random value, and the console's proof of its secret link."""

from hashlib import sha256

from itsdangerous import BadSignature, TimestampSigner

CONSOLE, REMOTE = "console", "remote"
A_SCHOOL_DAY = 10 * 3600  # seconds


def digest(secret: str) -> str:
    """Names a device or a console, and opens neither. Only this is stored or shown in a page."""
    return sha256(secret.encode()).hexdigest()[:32]


def for_console(key: str, lasting: bool) -> str:
    return TimestampSigner(key).sign(f"{digest(key)}.{'lasting' if lasting else 'today'}").decode()


def named_in(cookie: str) -> str:
    return cookie.partition(".")[0]


def is_lasting(cookie: str) -> bool:
    return cookie.partition(".")[2].startswith("lasting.")


def opens(cookie: str, key: str) -> bool:
    """A browser may keep a cookie for its session for weeks, so the server holds the time."""
    try:
        TimestampSigner(key).unsign(cookie, max_age=None if is_lasting(cookie) else A_SCHOOL_DAY)
    except BadSignature:
        return False
    return True

"""How the crawler introduces itself, and how long a server has asked it to wait."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

ROBOT_NAME = "Broadsheet"
USER_AGENT = f"{ROBOT_NAME}/0.1 (self-hosted news research crawler; obeys robots.txt)"
TRY_AGAIN = frozenset({408, 429, 500, 502, 503, 504})


def retry_after(header: str | None) -> float:
    """Seconds to wait, from a Retry-After header in either of its forms."""
    text = (header or "").strip()
    if text.isdecimal():
        return float(text)
    try:
        until = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return 0
    return max(0, (until.replace(tzinfo=until.tzinfo or UTC) - datetime.now(UTC)).total_seconds())

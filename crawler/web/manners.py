"""How the crawler introduces itself, and how long a server has asked it to wait."""

from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

ROBOT_NAME = "Broadsheet"
USER_AGENT = f"{ROBOT_NAME}/0.1 (self-hosted news research crawler; obeys robots.txt)"
TRY_AGAIN = frozenset({408, 429, 500, 502, 503, 504})


def retry_after(header: str | None) -> float:
    """Seconds to wait, from a Retry-After header in either of its forms."""
    try:
        return Retry(retry_after_max=10**12).parse_retry_after(header or "")
    except (InvalidHeader, ValueError, OverflowError):
        return 0

"""Addresses: tidying them, telling when two name one page, and the days that they mention."""

import calendar
import hashlib
import re
from datetime import date
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from w3lib.url import safe_url_string

MAX_URL_CHARS = 2000

_TRACKING = re.compile(
    r"(utm|at|ns|mc|pk|mtm|itm|hsa|guce)_\w+|(fb|g|d|ms|y|tw)clid|[gw]braid|igshid|_ga|_gl|ito"
    r"|(cmp|sm|int|s_c|ic|oc)id|cmp|ref_src|referrer|xtor|guccounter|mkt_tok"
    r"|traffic_source|_hsenc|_hsmi",
    re.IGNORECASE,
)
# "ref" and "source" may also name an article, so only their usual tracking values go.
_SAME_PAGE_QUERY = re.compile(
    r"_?amp(=(1|true)?)?|(outputtype|output|format)=amp"
    r"|(ref|source|src|from)=(rss|feed|home|twitter|facebook|newsletter|email|social)\D*",
    re.IGNORECASE,
)
_AMP_PATH = re.compile(r"^/amp(?=/.)|(?<=.)/amp(/|\.html)?$|\.amp(?=(\.html)?$)")
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_YEAR, _DAY = r"(199\d|20[0-4]\d)", r"(0?[1-9]|[12]\d|3[01])"
_MONTH = rf"(0?[1-9]|1[0-2]|(?:{'|'.join(_MONTHS)})[a-z]{{0,6}})"
_DAY_IN_PATH = re.compile(rf"/{_YEAR}[/-]{_MONTH}[/-]{_DAY}(?=/)|-{_YEAR}-(\d\d)-(\d\d)/?$")
_SPANS_IN_NAME = [
    re.compile(pattern)
    for pattern in (
        rf"y(?:ear|yyy)={_YEAR}(?:&m(?:onth|m)={_MONTH}\b(?:&d(?:ay|d)={_DAY}\b)?)?",
        # A day has two digits here, since "2024-03-2" is usually a month's second part.
        rf"(?<!\d){_YEAR}[/_-]{_MONTH}(?![\da-z])(?:[/_-](\d\d)(?!\d))?",
        rf"(?<!\d){_YEAR}(0[1-9]|1[0-2])(\d\d)?(?!\d)",
        rf"(?<![\d=]){_YEAR}(?!\d)()()",
    )
]


def resolve(link: str, base: str = "") -> str | None:
    """Return a link as an absolute http(s) address without its fragment, or None."""
    try:
        parts = urlsplit(safe_url_string(urljoin(base, link.strip())))
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return None
    if not usable or "@" in parts.netloc or not re.fullmatch(r"[\w.:\[\]-]+", parts.netloc):
        return None
    url = parts._replace(fragment="", path=parts.path or "/", netloc=parts.netloc.lower()).geturl()
    return url if len(url) <= MAX_URL_CHARS else None


def without_tracking(url: str) -> str:
    parts = urlsplit(url)
    kept = [p for p in parts.query.split("&") if not _TRACKING.fullmatch(p.partition("=")[0])]
    return parts._replace(query="&".join(kept)).geturl()


def site_of(url: str) -> str:
    """The host without "www." and the like, and with its port unless that is a default."""
    site = re.sub(r":(80|443)$", "", urlsplit(url).netloc.lower())
    return re.sub(r"^(www|amp|m)\.(?=.+\.)", "", site)


def plain_form(url: str) -> str:
    """One spelling for a page's tracked, AMP, mobile, http and https addresses."""
    parts = urlsplit(without_tracking(url))
    query = "&".join(p for p in parts.query.split("&") if not _SAME_PAGE_QUERY.fullmatch(p))
    query = urlencode(sorted(parse_qsl(query, keep_blank_values=True, encoding="latin-1")))
    path = _AMP_PATH.sub("", parts.path).rstrip("/")
    return site_of(url) + path + (f"?{query}" if query else "")


def key_of(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()


def url_key(url: str) -> str:
    """The 32 hex digits under which an address is remembered."""
    return key_of(plain_form(url))


def day_in_path(url: str) -> date | None:
    """The day in an article's address, such as /2024/03/09/."""
    match = _DAY_IN_PATH.search(urlsplit(url).path.lower())
    span = _span(*filter(None, match.groups())) if match else None
    return span[0] if span else None


def span_in_name(url: str) -> tuple[date, date] | None:
    """The first and last day of the year, month or day that a sitemap is named after."""
    parts = urlsplit(url.lower())
    for pattern in _SPANS_IN_NAME:
        if found := pattern.findall(f"{parts.path}?{parts.query}"):
            spans = [span for groups in found if (span := _span(*groups))]
            if spans:
                return min(first for first, _ in spans), max(last for _, last in spans)
    return None


def _span(year_text: str, month_text: str, day_text: str) -> tuple[date, date] | None:
    year = int(year_text)
    if not month_text:
        return date(year, 1, 1), date(year, 12, 31)
    month = int(month_text) if month_text.isdigit() else _MONTHS.index(month_text[:3]) + 1
    try:
        first = date(year, month, int(day_text or 1))
    except ValueError:
        return None
    return first, first if day_text else first.replace(day=calendar.monthrange(year, month)[1])

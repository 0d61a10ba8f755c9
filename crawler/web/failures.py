"""Why a request gave nothing, in the user's words."""

import re

from scrapy import exceptions

from crawler.errors import Refused
from crawler.text import one_line

# OpenSSL's errors print as a list of (library, function, reason).
_OPENSSL_REASON = re.compile(r"'SSL routines', '[^']*', '([^']+)'")


class Barred(Refused):
    """The crawler chose not to ask, or not to go on: the page is skipped and has not failed."""


class Unavailable(Refused):
    """A failure that may pass, so the next crawl should try again."""


def explain(error: Exception, max_bytes: int, seconds: float) -> Refused:
    match error:
        case exceptions.DownloadTimeoutError():
            return Unavailable("timed out", f"no whole answer in {seconds:g} s")
        case exceptions.DownloadCancelledError() | exceptions.IgnoreRequest():
            return Refused("too large", f"the limit is {max_bytes:,} bytes, packed or unpacked")
        case exceptions.DownloadConnectionRefusedError():
            return Unavailable("connection refused")
    told = str(error)
    if reason := _OPENSSL_REASON.search(told):
        return Unavailable("TLS failed", reason[1])
    if "VerificationError" in told or "CertificateError" in told:
        return Unavailable("TLS failed", "the certificate is for another name")
    if "ParseError" in told:
        return Unavailable("broken download", "the answer is not HTTP")
    if isinstance(error, exceptions.ResponseDataLossError) or "Failure" in told:
        return Unavailable("broken download", "the connection closed before a whole answer came")
    return Unavailable("broken download", one_line(error))

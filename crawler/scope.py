"""Where a source's links and redirects may lead."""

import ipaddress
from urllib.parse import urlsplit

from tldextract import TLDExtract

from crawler.records import Source
from crawler.urls import site_of

# The bundled public suffix list: by default the library would download one.
_split_domain = TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
_IPV4_INSIDE = (ipaddress.ip_network("64:ff9b::/96"), ipaddress.ip_network("::/96"))


def is_public(address: str) -> bool:
    """Whether an IP address is on the public internet, even if it is IPv4 wrapped in IPv6."""
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        if any(ip in network for network in _IPV4_INSIDE):
            ip = ipaddress.IPv4Address(ip.packed[-4:])
        elif ip.is_site_local:
            return False
        else:
            ip = ip.ipv4_mapped or ip.sixtofour or ip
    return ip.is_global and not ip.is_multicast


def domains_above(host: str) -> list[str]:
    """The host and each domain that it is in, nearest first."""
    labels = host.rstrip(".").split(".")
    return [".".join(labels[start:]) for start in range(len(labels))]


def named_sites(source: Source) -> set[str]:
    """The sites of a source's home page and lists."""
    return set(map(site_of, (source.url, *source.feeds, *source.sitemaps, *source.archives)))


class Scope:
    def __init__(self, source: Source) -> None:
        self._configured = named_sites(source)
        # A feed's host may serve many outlets, so only the home page brings in its whole domain.
        domain = _split_domain(source.url).top_domain_under_public_suffix
        self._domains = {domain, *source.sites} - {""}

    def configured(self, url: str) -> bool:
        """Whether the user named this very host and port, which may then be private."""
        return site_of(url) in self._configured

    def owns(self, url: str) -> bool:
        above = domains_above(urlsplit(url).hostname or "")
        return self.configured(url) or not self._domains.isdisjoint(above)

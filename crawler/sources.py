"""The sources file: reading it, adding to it, and the built-in list."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import msgspec
from msgspec.structs import replace

from crawler.errors import InputError
from crawler.records import Source
from crawler.text import one_line
from crawler.urls import plain_form, resolve, site_of

_LISTS = ("feeds", "sitemaps", "archives", "sites")
_MAX_DELAY = 3600


def built_in_sources() -> list[Source]:
    return read_sources(Path(__file__).with_name("built_in_sources.toml"))


def read_sources(path: Path) -> list[Source]:
    """Raises `InputError` for a file that is missing, faulty or without a source."""
    sources = _parse(_read(path), path)
    if not sources:
        raise InputError(f"{one_line(path)} has no source. Add [[source]] with a url below it.")
    return sources


def add_source(path: Path, url: str, name: str | None = None, **settings: Any) -> Source:
    """Append a source, with any of `Source`'s other fields. The file's comments stay."""
    given = {key: value for key, value in settings.items() if value not in (None, [], ())}
    source = _source({"url": url, "name": name, **given})
    text = _read(path) if path.exists() else ""
    entry = msgspec.toml.encode(source).decode()
    text = f"{text.rstrip()}\n\n[[source]]\n{entry}".lstrip()
    _parse(text, path)
    # Written aside and renamed, so that a full disk cannot cost the user's list.
    target = path.resolve()
    draft = target.with_name(f".{target.name}.new")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(text, encoding="utf-8")
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {one_line(path)}: {error.strerror}.") from None
    return source


def validated(sources: Sequence[Source]) -> list[Source]:
    """Return the sources with tidy addresses, or raise `InputError`."""
    tidy = [_tidy(source) for source in sources]
    seen: set[object] = set()
    for source in tidy:
        place = (plain_form(source.url), source.feeds, source.sitemaps, source.archives)
        if place in seen:
            raise InputError(f"{source.url} is listed twice.")
        if source.name in seen:
            raise InputError(f"Two sources are named '{source.name}'. Give each its own name.")
        seen |= {place, source.name}
    return tidy


def _read(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read {one_line(path)}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{one_line(path)} is not UTF-8. Save it again as UTF-8.") from None


def _parse(text: str, path: Path) -> list[Source]:
    place = one_line(path)
    try:
        document = {key.lower(): value for key, value in tomllib.loads(text).items()}
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{place} is not valid TOML: {one_line(error)}.") from None
    entries = document.pop("source", [])
    entries = entries if isinstance(entries, list) else [entries]
    if document or not all(isinstance(entry, dict) for entry in entries):
        stray = one_line(next(iter(document), "source"))
        raise InputError(f"{place}: '{stray}' is out of place. Start each entry with [[source]].")
    sources = []
    for number, entry in enumerate(entries, 1):
        try:
            sources.append(_source(entry))
        except InputError as error:
            raise InputError(f"{place}, source {number}: {error}") from None
    try:
        return validated(sources)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _source(entry: dict[str, Any]) -> Source:
    entry = {key.lower(): value for key, value in entry.items() if value is not None}
    entry |= {key: [entry[key]] for key in _LISTS if isinstance(entry.get(key), str)}
    try:
        return _tidy(msgspec.convert({"name": ""} | entry, Source, strict=False))
    except msgspec.ValidationError as error:
        keys = ", ".join(Source.__struct_fields__)
        raise InputError(f"{one_line(error)}. A source takes {keys}.") from None


def _tidy(source: Source) -> Source:
    if not 0 <= source.delay <= _MAX_DELAY:
        raise InputError(f"delay is {source.delay:g}; it must be 0 to {_MAX_DELAY} seconds.")
    url = _address(source.url)
    return replace(
        source,
        name=one_line(source.name) or plain_form(url),
        url=url,
        feeds=tuple(_address(link, url) for link in source.feeds),
        sitemaps=tuple(_address(link, url) for link in source.sitemaps),
        archives=tuple(_address(link, url) for link in source.archives),
        sites=tuple(urlsplit(f"//{site_of(_address(s))}").hostname or "" for s in source.sites),
    )


def _address(text: str, base: str = "") -> str:
    text = text.strip()
    typed_without_scheme = re.match(r"[\w.-]+(:\d+)?(/|$)", text)
    url = resolve(f"https://{text}" if typed_without_scheme else text, base)
    if not url or " " in text.partition("://")[2].partition("/")[0] or not text:
        shown = one_line(re.sub(r"//[^/]*@", "//…@", text))
        raise InputError(f"'{shown}' is not an http or https address without a password.")
    return url

"""The user's settings.toml."""

import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

import msgspec

from broadsheet.errors import SettingsError
from discovery.settings import PROFILES, DiscoverySettings


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    profile: str = "default"
    model: str = "en_core_web_md"
    # A folder of weights. Empty stands for those that the package ships.
    reader: str = ""
    # 0 stands for one on each core.
    workers: Annotated[int, msgspec.Meta(ge=0, le=256)] = 0
    discovery: DiscoverySettings = PROFILES["default"]


_OWN_KEYS = ("profile", "model", "reader", "workers")


def load_settings(path: Path) -> Settings:
    """Read the file, if there is one. Any key but the application's own amends the profile."""
    try:
        given = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
        profile = given.get("profile", "default")
        if not isinstance(profile, str) or profile not in PROFILES:
            raise ValueError(f"there is no profile {profile!r}. Choose from {', '.join(PROFILES)}")
        defaults = msgspec.to_builtins(Settings(discovery=PROFILES[profile]))
        values = _amended(defaults.pop("discovery") | defaults, given)
        own = msgspec.convert({key: values.pop(key) for key in _OWN_KEYS}, Settings)
        return msgspec.structs.replace(own, discovery=msgspec.convert(values, DiscoverySettings))
    except (ValueError, msgspec.ValidationError) as error:
        raise SettingsError(f"{path}: {str(error).replace('`$.', '`')}.") from error


def _amended(
    known: Mapping[str, Any], given: Mapping[str, Any], prefix: str = ""
) -> dict[str, Any]:
    values = dict(known)
    for key, value in given.items():
        if key not in known:
            choices = get_close_matches(key.lower(), known, n=1) or sorted(known)
            raise ValueError(f"unknown setting {prefix + key!r}. Try {', '.join(choices)}")
        is_section = isinstance(known[key], dict) and isinstance(value, dict)
        values[key] = _amended(known[key], value, f"{prefix}{key}.") if is_section else value
    return values

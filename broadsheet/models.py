"""Finds the spaCy model that the settings name."""

import json
import re
from importlib.util import find_spec
from pathlib import Path

from broadsheet.errors import SettingsError
from broadsheet.home import cache_folder
from storage import conda

_PUBLISHED = re.compile("en_core_web_(sm|md|lg|trf)")
_VERSION = "3.8"


def locate_model(model: str, home: Path) -> Path:
    """The folder with the model's config.cfg: the user's, an installed package's, or fetched."""
    if model == "en_core_web_trf" and not find_spec("spacy_curated_transformers"):
        raise SettingsError(f"The model {model} needs PyTorch. Install Broadsheet's extra `trf`.")
    folder = home / Path(model).expanduser()
    if not folder.is_dir() and model.isidentifier():
        package = find_spec(model)
        if package and package.origin:
            folder = Path(package.origin).parent
        elif _PUBLISHED.fullmatch(model):
            remedy = f'put a copy in a folder and set model = "FOLDER" in {home / "settings.toml"}'
            cached = cache_folder() / f"{model}-{_VERSION}"
            folder = conda.data(f"spacy-model-{model} {_VERSION}.*", cached, remedy)
            folder = folder / "site-packages" / model
    for config in (folder / "config.cfg", *sorted(folder.glob("*/config.cfg"))):
        if config.is_file() and config.with_name("meta.json").is_file():
            return config.parent
    raise SettingsError(
        f"The model {model!r} is neither an installed spaCy package nor a folder with a "
        f"config.cfg. Correct `model` in {home / 'settings.toml'}."
    )


def model_release(folder: Path) -> str:
    """Such as core_web_md 3.8.0: the same wherever the model lies."""
    meta = json.loads((folder / "meta.json").read_bytes())
    return f"{meta['name']} {meta['version']}"

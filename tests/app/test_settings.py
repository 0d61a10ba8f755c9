import pytest
from msgspec.structs import replace

from broadsheet.errors import SettingsError
from broadsheet.models import locate_model
from broadsheet.settings import Settings, load_settings
from discovery.settings import PROFILES


def load(tmp_path, text):
    (tmp_path / "settings.toml").write_text(text)
    return load_settings(tmp_path / "settings.toml")


def test_no_file_means_the_defaults(tmp_path):
    assert load_settings(tmp_path / "settings.toml") == Settings()


def test_keys_amend_the_chosen_profile(tmp_path):
    text = (
        '\ufeffprofile = "thesis"\r\nmodel = "m"\ncoreference = "coreferee"\nevents.top_words = 9'
    )
    thesis = PROFILES["thesis"]
    amended = replace(thesis, coreference="coreferee", events=replace(thesis.events, top_words=9))
    assert load(tmp_path, text) == Settings(profile="thesis", model="m", discovery=amended)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('corefrence = "rules"', "unknown setting 'corefrence'. Try coreference"),
        ("[events]\ntopwords = 3", "unknown setting 'events.topwords'. Try top_words"),
        ('profile = "fast"', "no profile 'fast'. Choose from default, thesis"),
        ('coreference = "magic"', "'magic' - at `coreference`"),
        ("workers = -1", ">= 0 - at `workers`"),
        ("model = large", "line 1"),
        ("small_archive = 0", "unknown setting 'small_archive'"),
    ],
)
def test_mistakes_are_named(tmp_path, text, message):
    with pytest.raises(SettingsError, match=message):
        load(tmp_path, text)


def test_a_model_is_a_folder_or_an_installed_package(tmp_path, monkeypatch):
    inner = tmp_path / "my_model" / "my_model-1.0"
    inner.mkdir(parents=True)
    for path in (inner / "config.cfg", inner / "meta.json", inner.parent / "__init__.py"):
        path.touch()
    assert locate_model(str(inner), tmp_path / "home") == inner
    assert locate_model("my_model", tmp_path) == inner
    with pytest.raises(SettingsError, match="neither an installed spaCy package nor a folder"):
        locate_model("my_model", tmp_path / "home")
    monkeypatch.syspath_prepend(tmp_path)
    assert locate_model("my_model", tmp_path / "home") == inner


def test_the_transformer_model_names_the_extra_that_it_needs(tmp_path, monkeypatch):
    monkeypatch.setattr("broadsheet.models.find_spec", lambda _: None)
    with pytest.raises(SettingsError, match="extra `trf`"):
        locate_model("en_core_web_trf", tmp_path)

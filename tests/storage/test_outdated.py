"""Between an upgrade or a change of settings and the next run, the catalogue is not used."""

import msgspec
import pytest

from broadsheet.cli import main
from broadsheet.home import Home
from broadsheet.steps.analyse import method_of
from broadsheet.steps.correct import Deferred
from broadsheet.steps.discover import is_learnt
from broadsheet.web.pasting import Pasted, proposals
from discovery.catalogue import Catalogue
from discovery.reader import weights
from discovery.reader.inputs import VERSION
from storage.work import memory
from tests.findings import row, table


@pytest.fixture
def home(db, tmp_path, monkeypatch):
    """Its reader and its model are only labels, so whatever tries to read fails."""
    for name in (*weights._FILES, "config.cfg"):
        (tmp_path / name).touch()
    weights.write_manifest(tmp_path, weights.Manifest(inputs=VERSION, base="old"))
    (tmp_path / "meta.json").write_text('{"name": "none", "version": "1"}')
    (tmp_path / "settings.toml").write_text('model = "."\nreader = "."\n')
    monkeypatch.setenv("BROADSHEET_HOME", str(tmp_path))
    monkeypatch.setenv("BROADSHEET_DATABASE_URL", db.url)
    db.publish(table("arrest", [row(1, who="Ada"), row(2, who="Ben")]))
    method = method_of(home := Home.from_environment())
    with db.connection.begin():
        memory.forget(db.connection, method.recipe)
        catalogue = Catalogue(sort=method.settings.tuples)
        memory.save_catalogue(db.connection, msgspec.msgpack.encode(catalogue))
        assert is_learnt(db.connection, method)
    return home


@pytest.fixture(params=["another reader", "an interrupted rebuild"])
def outdated(request, db, home):
    if request.param == "another reader":
        weights.write_manifest(home.folder, weights.Manifest(inputs=VERSION, base="new"))
    else:
        with db.connection.begin():
            memory.forget(db.connection, method_of(home).recipe)
    return home


@pytest.mark.usefixtures("outdated")
def test_a_removal_hides_its_rows_and_leaves_the_learning_to_the_next_run(db, capsys):
    before = db("TABLE broadsheet_private.states")
    # The pages start the second.
    for command in ("correct remove-article 1", "discover --no-relearn"):
        assert main(command.split()) == 0
        assert Deferred.UNLEARNT in capsys.readouterr().out
    assert db("SELECT who FROM discovered.arrest") == [("Ben",)]
    assert db("TABLE broadsheet_private.states") == before


def test_a_pasted_article_is_not_put_into_outdated_tables(db, outdated):
    with db.connection.begin():
        assert proposals(db.connection, Pasted(None, method_of(outdated))) is None

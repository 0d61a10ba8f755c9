from queue import Queue

from broadsheet.home import Home
from broadsheet.web import updating


def test_an_update_that_cannot_start_is_logged_and_does_not_end_the_later_ones(
    tmp_path, monkeypatch
):
    logged = Queue()
    monkeypatch.setattr(updating.log, "error", lambda form, error: logged.put(form % error))
    (tmp_path / "a file").touch()
    home = Home(tmp_path / "a file")
    updater = updating.Updater(home, home)
    for _ in range(2):
        updater.request()
        assert logged.get(timeout=60).startswith("The update failed")

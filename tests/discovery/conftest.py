import numpy as np
import pytest

from discovery.learn.learn import Learner
from discovery.learn.naming import Namer
from discovery.reader.weights import NAMES, KnownNames
from discovery.settings import DiscoverySettings
from tests.discovery.hand_readings import direction


@pytest.fixture(scope="session")
def learner(tmp_path_factory):
    """Its reader's labels knew a few kinds and roles, at the directions of their names."""
    folder = tmp_path_factory.mktemp("names")
    kinds = {"acquisition": "buy acquire", "sentencing": "jail", "tornado": "tornado twister"}
    roles = ["buyer", "target", "price", "defendant", "term", "place", "party"]
    np.savez(
        folder / NAMES,
        kinds=list(kinds),
        kinds_vectors=list(map(direction, kinds)),
        triggers=list(kinds.values()),
        roles=roles,
        roles_vectors=list(map(direction, roles)),
    )
    return Learner(
        Namer(KnownNames(folder, "kinds"), KnownNames(folder, "roles")),
        DiscoverySettings().min_rows,
    )

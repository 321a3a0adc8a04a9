import os
from contextlib import closing

import pytest

from companion.storage import witness
from companion.storage.store import Store


@pytest.fixture
def synced(monkeypatch):
    """Return the inodes that are synced, in place of waiting for the disk."""
    inodes = []
    monkeypatch.setattr(os, "fsync", lambda file: inodes.append(os.fstat(file).st_ino))
    return inodes


@pytest.fixture
def store(tmp_path, monkeypatch, synced):
    """Return an empty store, whose witness has a file for each change."""
    monkeypatch.setattr(witness, "FILE_BYTES", 0)
    with closing(Store(tmp_path)) as store:
        store.stop_syncing()
        yield store

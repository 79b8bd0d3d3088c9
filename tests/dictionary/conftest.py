import functools
import http.server
import shutil
import threading
from pathlib import Path

import pytest

from polysemy.dictionary import borrowing, installed, lmf, omw


@pytest.fixture
def bare_machine(monkeypatch, tmp_path):
    for name in "WNSEARCHDIR", "WNHOME", "NLTK_DATA", "APPDATA":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("POLYSEMY_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(installed, "SYSTEM_FOLDERS", [])
    monkeypatch.setattr(installed, "NLTK_PREFIXES", [])


@pytest.fixture
def mirror(bare_machine, wordnet_folder, tmp_path, monkeypatch):
    """The folder that a local server offers for download. It starts with the toy WordNet."""
    shutil.make_archive(tmp_path / "site/wn", "zip", wordnet_folder.parent, wordnet_folder.name)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("POLYSEMY_WORDNET_URL", f"http://127.0.0.1:{server.server_port}/wn.zip")
        yield tmp_path / "site"
        server.shutdown()


@pytest.fixture(scope="session")
def debian():
    """Debian's WordNet, whose verbs and adjectives have other offsets than Princeton's."""
    folder = Path("/usr/share/wordnet")
    if not folder.is_dir():
        pytest.skip("needs Debian's wordnet-base")
    return borrowing.read_identified(folder)


@pytest.fixture
def beside_debian(debian, monkeypatch):
    """Wordnets borrow from Debian's copy, which is read only once."""
    for reader in lmf, omw:
        monkeypatch.setattr(reader, "princeton_copies", lambda: iter([debian]))

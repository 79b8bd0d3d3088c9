import re
import signal
import subprocess
import sys

import pytest

import polysemy

CORPUS = """He hit the ball with a bat. Two bats flew out of the cave.
I found a bat there.
"""


@pytest.fixture(scope="session")
def markup():
    return '<img src=x onerror="window.ran=1"></svg><script>window.ran=1</script>'


@pytest.fixture(scope="session")
def glossary(markup):
    kinds = [
        "tools",
        "keys",
        "plates",
        "books",
        "rules",
        "games",
        "songs",
        "stamps",
        "cards",
        "pens",
    ]
    many_senses = [
        {"word": "set", "definition": f"a {size} group of {kind}"}
        for size in ("small", "large")
        for kind in kinds
    ]
    return polysemy.embed(
        [
            {"word": "bat", "definition": f"a club to hit a ball {markup}", "examples": markup},
            {"word": "bat", "definition": "a flying animal that lives in a cave"},
            {"word": "<b>x</b>", "definition": "bold text", "id": markup},
            {"word": "ice cream", "definition": "a frozen dessert"},
            *many_senses,
        ]
    )


@pytest.fixture(scope="session")
def server(glossary, wordnet, tmp_path_factory):
    """The address of the real command, which serves the starter, `terms` and `net`."""
    pytest.importorskip("fastapi")
    pytest.importorskip("uvicorn")
    folder = tmp_path_factory.mktemp("served")
    glossary.save(folder / "terms", compact=True)
    wordnet.save(folder / "other", compact=True)
    models = ["-m", "starter", "-m", folder / "terms", "-m", f"net={folder / 'other'}"]
    (folder / "corpus.txt").write_text(CORPUS)
    models += ["--corpus", folder / "corpus.txt"]
    command = [sys.executable, "-m", "polysemy", "serve", "--port", "0", "--max-body", "50000"]
    with subprocess.Popen([*command, *models], stderr=subprocess.PIPE, text=True) as process:
        try:
            # The times of reading the corpus come first.
            greeting = next((line for line in process.stderr if not line.endswith(" s\n")), "")
            address = re.search(r"http://\S+", greeting)
            assert address, greeting
            yield address[0]
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=20)[1]
        finally:
            process.kill()

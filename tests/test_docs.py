"""Every example in the manual runs: Python blocks, and the `polysemy` lines of shell blocks."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from polysemy.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: title=(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)
EXTRAS = {"contextual": "onnxruntime", "spacy": "spacy", "polysemy.web": "fastapi"}
# These never return, or need a cluster, a card or outside data; other tests cover them.
ELSEWHERE = "serve", "--scheduler", "cuda", "DATA", "wordnet:"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch, capsys, corpus, wordnet_folder):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WNSEARCHDIR", str(wordnet_folder))
    shutil.copy(corpus, "corpus.txt")
    names = {}
    for language, title, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        for mention, module in EXTRAS.items():
            if mention in code and language != "text":
                pytest.importorskip(module)
        if title:
            Path(title).write_text(code, encoding="utf-8")
        elif language == "python":
            exec(code, names)
        elif language in ("sh", "console"):
            for line, shown in re.findall(
                r"^(?:\$ )?polysemy (.*)\n((?:[^$].*\n)*)"
                if language == "console"
                else r"^polysemy (.*)()",
                code,
                re.MULTILINE,
            ):
                if not any(mark in line for mark in ELSEWHERE):
                    capsys.readouterr()
                    assert main(shlex.split(line, comments=True)) == 0, line
                    assert capsys.readouterr().out.split()[: len(shown.split())] == shown.split()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target

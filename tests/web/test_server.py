import json
import os
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest

import polysemy

pytest.importorskip("fastapi")
pytest.importorskip("uvicorn")
httpx = pytest.importorskip("httpx")

from fastapi.testclient import TestClient  # noqa: E402

from polysemy.web.app import create_app  # noqa: E402

TEXTS = [
    f"The {word} was near the {other}, and the cat saw a mouse on the screen."
    for word in ("bank", "rock", "bass", "cell", "plant", "table")
    for other in ("river", "guitar", "prison", "factory")
]


def test_it_listens_on_loopback(server):
    assert server.startswith("http://127.0.0.1:")


@pytest.mark.parametrize(
    ("header", "start"),
    [
        (("Content-Length", "900000000"), b""),
        (("Transfer-Encoding", "chunked"), b"10000\r\n" + b" " * 0x10000 + b"\r\n"),
    ],
    ids=["declared", "chunked"],
)
def test_an_oversized_body_is_refused_before_its_end(server, header, start):
    with closing(HTTPConnection(server.removeprefix("http://"), timeout=20)) as connection:
        connection.putrequest("POST", "/api/tag")
        connection.putheader(*header)
        connection.endheaders(start)
        response = connection.getresponse()
        assert response.status == 413
        assert "50,000 bytes" in json.load(response)["detail"]


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("[::1]:8000", 200),
        ("Proxy.test", 200),
        ("other.test", 400),
        ("[", 400),
    ],
)
def test_only_known_host_names_are_answered(toy, host, status):
    client = TestClient(create_app({"toy": toy}, hosts=["proxy.test"]))
    response = client.get("/api/models", headers={"host": host})
    assert response.status_code == status
    assert "default-src 'self'" in response.headers["content-security-policy"]


def test_the_command_checks_hosts_and_content_types(server):
    with httpx.Client(base_url=server, trust_env=False) as client:
        assert "--allow-host" in client.get("/", headers={"host": "other.test"}).json()["detail"]
        form = client.post("/api/tag", data={"text": "mouse"})
    assert form.status_code == 415
    assert "application/json" in form.json()["detail"]


def test_concurrent_clients_get_one_clients_answers(server):
    requests = [{"text": text, "model": model} for text in TEXTS for model in ("starter", "net")]
    with httpx.Client(base_url=server, trust_env=False, timeout=60) as client:

        def ask(request):
            return client.post("/api/tag", json=request).raise_for_status().json()

        with ThreadPoolExecutor(16) as pool:
            together = list(pool.map(ask, requests * 3))
        assert together == list(map(ask, requests)) * 3


@pytest.mark.parametrize("name", ["starter", "wordnet"])
def test_a_model_is_safe_between_threads_from_its_first_use(name, request, tmp_path):
    source = name
    if name == "wordnet":
        source = tmp_path / "model"
        request.getfixturevalue(name).save(source, compact=True)
    shared = polysemy.load(source)
    alone = polysemy.load(source)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(16) as pool:
            together = list(pool.map(shared.tag, TEXTS * 4))
    finally:
        sys.setswitchinterval(interval)
    for tags, expected in zip(together, map(alone.tag, TEXTS * 4), strict=True):
        assert tags == expected != []
        assert [t.confidence for t in tags] == pytest.approx(
            [t.confidence for t in expected], abs=1e-4
        )


@pytest.mark.skipif(not hasattr(os, "fork"), reason="workers are forked")
def test_workers_answer_and_end_with_the_first(toy, tmp_path):
    toy.save(tmp_path / "toy")
    command = [sys.executable, "-m", "polysemy", "serve", "-m", tmp_path / "toy", "--port", "0"]
    with subprocess.Popen([*command, "--workers", "2"], stderr=subprocess.PIPE, text=True) as first:
        try:
            address = re.search(r"http://\S+", first.stderr.readline())[0]
            first.send_signal(signal.SIGSTOP)  # so that only the second can answer
            answer = httpx.get(f"{address}/api/senses?word=cave", trust_env=False, timeout=30)
            assert answer.json()[0]["id"] == "cave#1"
        finally:
            first.kill()
        assert first.communicate(timeout=20)[1] == ""  # the pipe closes when both have ended


def test_mistakes_on_the_command_line(cli, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in cli("serve", "--port", taken.getsockname()[1], fails=True)
    assert "--port" in cli("serve", "--port", 99_999, fails=True)
    assert "1 step or more" in cli("serve", "--port", 0, "--max-work", 0, fails=True)
    assert "NAME=" in cli("serve", "-m", "starter", "-m", "starter", fails=True)
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert 'pip install ".[web]"' in cli("serve", fails=True)

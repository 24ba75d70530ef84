"""The downloads, with small invented files on a loopback server."""

import hashlib
import json
import socket
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from coursekit.datasets import downloads, federalist, federalist_counts, federalist_essays, load
from coursekit.datasets.remake_table import main as remake_table
from coursekit.errors import CourseError
from tests.datasets.files import contents, saved


def essay(number, byline, text):
    greeting = "To the People of the State of New York:"
    lines = [f"FEDERALIST No. {number}", "Title", byline, greeting, text, "PUBLIUS", "Note", ""]
    return "\r\n".join(lines)


SPAM = [('"Hi there', "ham"), ('See you"', "ham"), ("Win £5", "spam")]
FILES = {
    "SMS": "".join(f"{label}\t{text}\n" for text, label in SPAM),
    "COMMANDS": json.dumps(
        {
            "train": [["fuel?", "gas"], ["wake me", "alarm"]],
            "val": [["tyres?", "tire"]],
            "test": [["tank?", "gas"]],
            "oos_test": [["other", "oos"]],
        }
    ),
    "DOMAINS": json.dumps({"car": ["gas", "tire"], "home": ["alarm"]}),
    "FEDERALIST": "Preface\r\n"
    + essay(1, "HAMILTON", "Upon upon")
    + essay(10, "MADISON", "Whilst")
    + essay(18, "HAMILTON AND MADISON", "Both")
    + essay(58, "MADISON", "Whilst both")
    + essay(70, "HAMILTON", "Energy")
    + essay(70, "HAMILTON", "Again"),
}


class Handler(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        self.server.asked.append(self.path)


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    """Stands in for the origin, so that no test here can reach the real one."""
    for constant, text in FILES.items():
        sha256 = hashlib.sha256(text.encode()).hexdigest()
        download = getattr(downloads, constant)._replace(sha256=sha256)
        monkeypatch.setattr(downloads, constant, download)
        saved(tmp_path / "site", text, download.path)
    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path / "site")) as server:
        server.asked = []
        monkeypatch.setattr(downloads, "ORIGIN", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("COURSEKIT_DATA", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("COURSEKIT_MIRROR", raising=False)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def offline(monkeypatch):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        monkeypatch.setattr(downloads, "ORIGIN", f"http://127.0.0.1:{unanswered.getsockname()[1]}/")
        monkeypatch.setattr(downloads, "TIMEOUT", 1)
        yield


def test_a_file_is_downloaded_once_with_a_progress_bar(server, capsys):
    assert contents(load("spam")) == sorted(SPAM)
    assert "100%" in capsys.readouterr().err
    assert contents(load("spam")) == sorted(SPAM)
    assert (len(server.asked), capsys.readouterr().err) == (1, "")


def test_commands_by_intent_and_by_domain():
    assert load("commands").classes == ["alarm", "gas", "tire"]
    assert dict(contents(load("domains"))) == {
        "fuel?": "car",
        "tank?": "car",
        "tyres?": "car",
        "wake me": "home",
    }


def test_the_federalist_text_has_no_bylines_and_no_doubtful_labels():
    assert contents(load("federalist")) == [
        ("Energy", "Hamilton"),
        ("Upon upon", "Hamilton"),
        ("Whilst", "Madison"),
    ]
    assert federalist_essays()[3] == (58, "disputed", "Whilst both")


def test_the_table_is_remade(tmp_path, monkeypatch):
    remake_table(["--out", str(tmp_path / "table.npz")])
    monkeypatch.setattr(federalist, "TABLE", tmp_path / "table.npz")
    table = federalist_counts()
    assert (table.numbers, table.vocabulary) == (
        [1, 10, 18, 58, 70],
        ["both", "energy", "upon", "whilst"],
    )
    assert table.counts.toarray()[[0, 3]].tolist() == [[0, 0, 2, 0], [1, 0, 0, 1]]


def test_offline_the_message_says_which_file_to_put_where(tmp_path, offline):
    with pytest.raises(CourseError, match="offline") as error:
        load("spam")
    assert downloads.SMS.path in str(error.value)
    assert str(tmp_path / "cache" / "sms.tsv") in str(error.value)
    saved(tmp_path / "cache", FILES["SMS"], "sms.tsv")
    assert contents(load("spam")) == sorted(SPAM)


def test_offline_a_wrong_copy_is_named_and_left_alone(tmp_path, offline):
    file = saved(tmp_path / "cache", "<html>", "sms.tsv")
    with pytest.raises(CourseError, match="copy in the cache has the wrong checksum"):
        load("spam")
    assert file.read_bytes() == b"<html>"


def test_a_damaged_copy_is_downloaded_again(tmp_path):
    saved(tmp_path / "cache", "ham\tcut sh", "sms.tsv")
    assert contents(load("spam")) == sorted(SPAM)


def test_a_wrong_download_is_not_kept(tmp_path):
    saved(tmp_path / "site", "<html>Log in to the network", downloads.SMS.path)
    with pytest.raises(CourseError, match="what arrived has the wrong checksum"):
        load("spam")
    assert not list((tmp_path / "cache").iterdir())


def test_a_mirror_is_a_served_copy_of_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSEKIT_MIRROR", downloads.ORIGIN + "copy/")
    with pytest.raises(CourseError, match="answered 404"):
        load("spam")
    saved(tmp_path / "site", FILES["SMS"], "copy/sms.tsv")
    assert contents(load("spam")) == sorted(SPAM)


def test_a_cache_that_is_not_a_folder(tmp_path):
    saved(tmp_path, "", "cache")
    with pytest.raises(CourseError, match="cache cannot be used"):
        load("spam")

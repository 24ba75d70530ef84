"""The data that is downloaded on request, checked against a checksum, and kept in a cache."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from coursekit.datasets.federalist import Essay, essays
from coursekit.errors import CourseError

ORIGIN = "https://raw.githubusercontent.com/"
TIMEOUT = 20  # seconds of silence from the server


class Download(NamedTuple):
    name: str  # in the cache folder
    path: str  # after ORIGIN
    sha256: str


FEDERALIST = Download(
    "federalist_18.txt",
    "GITenberg/The-Federalist-Papers_18/fc8172eca561443699d3b0fd6c0387e89f0d9f00/18.txt",
    "ee0484c2e0f03f1b64743db6eb16f66588262d902c119145033e1bc4d24c9ce5",
)
SMS = Download(
    "sms.tsv",
    "justmarkham/pycon-2016-tutorial/5339710562cc46c4a32a369d63f1e8751a18a54e/data/sms.tsv",
    "7d039a24a6083ed9ef0f806ebad56bbb976e3aeb8de05669173bfdc4996c239d",
)
COMMANDS = Download(
    "clinc_data_full.json",
    "clinc/oos-eval/828f8093932c8fe6ca7936c3d2e52903b1c523de/data/data_full.json",
    "36923c3705a59e08fe9c3883d8bc2dd966ef93e22cb78ac41171782a698d56e0",
)
DOMAINS = Download(
    "clinc_domains.json",
    "clinc/oos-eval/828f8093932c8fe6ca7936c3d2e52903b1c523de/data/domains.json",
    "b947b579d3b8e74b06f93b01083d8efaff2888b43a3e362533bd88a6e1211b3a",
)


def spam() -> list[tuple[str, str]]:
    # The file has no quoting: a reader of CSV would pair up the messages' own quotation marks.
    rows = (line.split("\t", 1) for line in fetch(SMS).split("\n") if line)
    return [(message.strip(), label) for label, message in rows]


def commands() -> list[tuple[str, str]]:
    parts = json.loads(fetch(COMMANDS))  # its "oos_" parts belong to none of the intents
    return [(text, intent) for part in ("train", "val", "test") for text, intent in parts[part]]


def domains() -> list[tuple[str, str]]:
    examples = commands()
    groups = json.loads(fetch(DOMAINS))
    domain_of = {intent: domain for domain, intents in groups.items() for intent in intents}
    return [(text, domain_of[intent]) for text, intent in examples]


def federalist() -> list[tuple[str, str]]:
    return [
        (essay.text, essay.author)
        for essay in federalist_essays()
        if essay.author not in ("joint", "disputed")
    ]


def federalist_essays() -> list[Essay]:
    """All 85 essays, disputed ones included, each with `.number`, `.author` and `.text`."""
    return essays(fetch(FEDERALIST))


def fetch(download: Download) -> str:
    """The file's text, from the cache if a true copy is there."""
    import pooch  # slow to import, and the lessons' own data never needs it

    folder = Path(os.environ.get("COURSEKIT_DATA") or pooch.os_cache("coursekit")).expanduser()
    file = folder.absolute() / download.name
    mirror = os.environ.get("COURSEKIT_MIRROR")
    url = f"{mirror.rstrip('/')}/{download.name}" if mirror else ORIGIN + download.path
    try:
        if not file.is_file() or pooch.file_hash(str(file)) != download.sha256:
            file.parent.mkdir(parents=True, exist_ok=True)
            downloader = pooch.HTTPDownloader(progressbar=True, timeout=TIMEOUT)
            pooch.retrieve(url, download.sha256, file.name, file.parent, downloader=downloader)
        return file.read_text(encoding="utf-8")
    except (OSError, ValueError) as error:
        stale = " The copy in the cache has the wrong checksum." if os.path.isfile(file) else ""
        raise CourseError(
            f"Could not get {download.name}: {_cause(error)}.{stale}\n"
            f"Try again, or download it yourself from\n    {url}\nand save it, unchanged, as\n"
            f"    {file}\nTo use another folder, set the environment variable COURSEKIT_DATA."
        ) from None


def _cause(error: Exception) -> str:
    if (response := getattr(error, "response", None)) is not None:
        return f"the server answered {response.status_code} {response.reason}"
    if not isinstance(error, OSError):
        return "what arrived has the wrong checksum, so it was thrown away"
    if error.filename:
        return f"{error.filename} cannot be used ({error.strerror})"
    return error.strerror or "the connection failed, so you may be offline"

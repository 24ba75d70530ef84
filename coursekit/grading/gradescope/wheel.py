"""A wheel of the running coursekit, so that Gradescope grades exactly as this machine does.

An installed copy has no pyproject.toml to build from, so the wheel is packed from its files.
"""

import base64
import hashlib
import io
import zipfile
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

import coursekit
from coursekit.course import our_course

DISTRIBUTION = "text-classification-workbook"
TAG = "py3-none-any"


def make_wheel() -> tuple[str, bytes]:
    """The wheel's file name and content."""
    installed = metadata.distribution(DISTRIBUTION)
    stem = f"{DISTRIBUTION.replace('-', '_')}-{installed.version}"
    about = f"{stem}.dist-info"
    files = files_below(Path(coursekit.__file__).parent, "coursekit")
    for part in ("notebooks", "solutions", "requirements"):  # beside the package, in a checkout
        files |= files_below(our_course().root / part, f"coursekit/_lessons/{part}")
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        if text := installed.read_text(name):
            files[f"{about}/{name}"] = text.encode()
    layout = f"Wheel-Version: 1.0\nGenerator: coursekit\nRoot-Is-Purelib: true\nTag: {TAG}\n"
    files[f"{about}/WHEEL"] = layout.encode()
    record = [f'"{name}",sha256={_digest(data)},{len(data)}\n' for name, data in files.items()]
    files[f"{about}/RECORD"] = "".join([*record, f"{about}/RECORD,,\n"]).encode()
    return f"{stem}-{TAG}.whl", zipped(files)


def pinned_versions() -> bytes:
    return (our_course().root / "requirements/workbook.txt").read_bytes()


def files_below(folder: Path, prefix: str) -> dict[str, bytes]:
    """{name in a zip: content}, without hidden files and caches."""
    names = sorted(file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    return {
        f"{prefix}/{name.as_posix()}": (folder / name).read_bytes()
        for name in names
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip in which scripts are executable, whatever system it is written on."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix: otherwise the mode is ignored
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()

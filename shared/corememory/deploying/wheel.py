"""The installed package, packed again as a wheel, since it is on no index that a deploy could fetch from."""

import base64
import hashlib
import re
import zipfile
from importlib.metadata import PackageNotFoundError, distribution, version
from io import BytesIO
from pathlib import Path

from corememory.base.errors import InvalidInput

PATTERN = "corememory-*.whl"
_PACKAGE = Path(__file__).parent.parent
_TAG = "py3-none-any"


def build_wheel() -> tuple[str, bytes]:
    """Its file's name and content. The version ends in a hash of the code, so that pip sees an upgrade."""
    paths = (path for path in _PACKAGE.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    files = dict(sorted((path.relative_to(_PACKAGE.parent).as_posix(), path.read_bytes()) for path in paths))
    installed = distribution("corememory")
    # A letter comes first, since a version's part that is all digits would lose its leading zeros.
    release = (
        f"{installed.version.partition('+')[0]}+h{hashlib.sha256(_record(files).encode()).hexdigest()[:10]}"
    )
    info = f"corememory-{release}.dist-info"
    headers = (installed.read_text("METADATA") or "").partition("\n\n")[0]
    about = {
        "METADATA": re.sub("^Version: .*", f"Version: {release}", headers, flags=re.M) + "\n",
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: corememory\nRoot-Is-Purelib: true\nTag: {_TAG}\n",
        "entry_points.txt": installed.read_text("entry_points.txt") or "",
    }
    files |= {f"{info}/{name}": text.encode() for name, text in about.items()}
    files[f"{info}/RECORD"] = f"{_record(files)}{info}/RECORD,,\n".encode()
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return f"corememory-{release}-{_TAG}.whl", packed.getvalue()


def check_installed(source: Path) -> None:
    """The CLI lists the functions with the codebase's `venv`, which must have the wheel that is deployed."""
    try:
        installed = version("corememory")
    except PackageNotFoundError:
        return
    carried = [wheel.name.split("-")[1] for wheel in source.glob(PATTERN)]
    if carried and "+" in installed and installed not in carried:
        raise InvalidInput(
            f"The venv has another release. In {source}, run: venv/bin/pip install -r requirements.txt"
        )


def _record(files: dict[str, bytes]) -> str:
    def digest(content: bytes) -> str:
        return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")

    return "".join(f"{name},sha256={digest(content)},{len(content)}\n" for name, content in files.items())

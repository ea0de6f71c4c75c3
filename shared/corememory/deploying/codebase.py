"""What `corememory init` changes in an app's folder."""

import json
import re
import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corememory.app.naming import APP_FILE, segments_of
from corememory.app_file import json_schema
from corememory.base.errors import InvalidInput
from corememory.base.settings import Settings, load_settings
from corememory.deploying import wheel
from corememory.deploying.app_files import Changes, entries, json_text, packaged, read_json, read_text
from corememory.deploying.clashes import clashes_in
from corememory.deploying.env_files import PREFIX, settings_of, with_settings
from corememory.deploying.firestore_files import add_firestore_files, wide_rule_message
from corememory.wiring import deployed_app

CODEBASE = "corememory"
TERRAFORM = ("access.tf", "alerts.tf", "main.tf", "variables.tf")
_MARK = "from corememory.functions import declare"
_IGNORED = [".*", "*.log", "*.json", "*.pem", "__pycache__", "infra", "venv"]


@dataclass(frozen=True)
class Setup:
    changes: Changes
    folder: Path
    runtime: str
    is_upgrade: bool


def plan_init(
    app: Path, chosen: Mapping[str, str], spared: Collection[str] = (), *, force: bool = False
) -> Setup:
    """Nothing is written yet. `chosen` are settings to put in `.env`, by their short names."""
    if not (app / "firebase.json").is_file():
        raise InvalidInput(
            f"{app} has no firebase.json. Give your app's folder, or run `firebase init firestore` there."
        )
    changes, config = Changes(), read_json(app / "firebase.json")
    codebases = entries(config, "functions")
    known = next((each for each in codebases if each.get("codebase") == CODEBASE), None)
    runtime = f"python3{sys.version_info.minor}"
    entry = known or {"codebase": CODEBASE, "source": CODEBASE, "runtime": runtime, "ignore": _IGNORED}
    folder = app / str(entry.get("source", "functions"))
    _check_is_ours(folder)
    settings = _add_settings(changes, folder, chosen)
    mirrors = deployed_app(settings, folder).mirror
    spared = {*spared, *(name for mirror in mirrors for name in segments_of(mirror.collection)[::2])}
    wide = add_firestore_files(changes, app, config, settings, spared)
    faults = [wide_rule_message(pattern, settings.root) for pattern in wide]
    faults += _name_clashes(app, folder, [each for each in codebases if each is not known])
    if faults and not force:
        raise InvalidInput(
            "\n".join([*faults, "No file was changed. If you are sure that it is safe, add --force."])
        )
    changes.warnings += faults
    _warn_of_uploads(changes, app, folder, config)
    if known is None:
        changes.write_json(app / "firebase.json", config | {"functions": [*codebases, entry]})
    _add_code(changes, folder)
    _add_terraform(changes, folder / "infra", settings)
    return Setup(changes, folder, str(entry.get("runtime", runtime)), (folder / "main.py").exists())


def _check_is_ours(folder: Path) -> None:
    main = folder / "main.py"
    if not folder.exists() or (main.is_file() and _MARK in read_text(main)):
        return
    if not folder.is_dir() or any(path.name[0] != "." and path.name != APP_FILE for path in folder.iterdir()):
        raise InvalidInput(
            f"{folder} was not made by `corememory init`, and would be overwritten. Rename it first."
        )


def _add_settings(changes: Changes, folder: Path, chosen: Mapping[str, str]) -> Settings:
    """What is deployed is what the file says, so this shell's own variables count for nothing."""
    path = folder / ".env"
    text = read_text(path) if path.exists() else packaged("env.template")
    for name in ("root", "database") if path.exists() else ():
        old = settings_of(text).get(f"{PREFIX}{name.upper()}", Settings.model_fields[name].default)
        if chosen.get(name, old) != old:
            changes.warnings.append(
                f"Any memories in the {name} `{old}` stay there, where nothing reads or erases them."
            )
    text = with_settings(text, {f"{PREFIX}{name.upper()}": value for name, value in chosen.items()})
    written = {name.removeprefix(PREFIX).lower(): value for name, value in settings_of(text).items()}
    defaults: dict[str, Any] = Settings.model_construct().model_dump()
    defaults.update({name: written[name] for name in written.keys() & defaults.keys()}, **chosen)
    settings = load_settings(**defaults)
    if not re.fullmatch(r"[a-z]+(-[a-z]+)+\d+", settings.region):
        raise InvalidInput.at("region", "must be a Google Cloud region, such as europe-west1")
    changes.write(path, text)
    return settings


def _name_clashes(app: Path, folder: Path, codebases: list[dict[str, Any]]) -> list[str]:
    sources = (app / str(each.get("source", "functions")) for each in codebases if not each.get("prefix"))
    found = {name: path for source in sources for name, path in clashes_in(source, folder)}
    return [
        f"{path} has a function `{name}`, and so has Core Memory. One would replace the other: rename yours, "
        "or give Core Memory another --region and add --force."
        for name, path in found.items()
    ]


def _warn_of_uploads(changes: Changes, app: Path, folder: Path, config: dict[str, Any]) -> None:
    for product, key in (("functions", "source"), ("hosting", "public")):
        for entry in entries(config, product):
            holds_ours = key in entry and (app / str(entry[key])).resolve() in folder.resolve().parents
            if holds_ours and folder.name not in str(entry.get("ignore")):
                changes.warnings.append(
                    f"Your {product} would upload {folder.name}/ too. "
                    f'Add "{folder.name}/**" to its `ignore` in firebase.json.'
                )


def _add_code(changes: Changes, folder: Path) -> None:
    name, content = wheel.build_wheel()
    if not (folder / name).exists():
        changes.write(folder / name, content)
    changes.files |= {old: None for old in folder.glob(wheel.PATTERN) if old.name != name}
    changes.write(folder / "requirements.txt", f"{_copy_of('requirements.txt')}./{name}\n")
    changes.write(folder / "main.py", packaged("main.py.template"))
    changes.write(folder / "corememory.schema.json", json_text(json_schema()))
    for own, template in ((APP_FILE, APP_FILE), (".gitignore", "gitignore.template")):
        if not (folder / own).exists():
            changes.write(folder / own, packaged(template))


def _add_terraform(changes: Changes, folder: Path, settings: Settings) -> None:
    for name in TERRAFORM:
        changes.write(folder / name, _copy_of(name))
    values = settings.model_dump(include={"database", "erase_deleted_users", "region"})
    values["app_file"] = settings.app or APP_FILE
    lines = "".join(f"{name:19} = {json.dumps(value)}\n" for name, value in values.items())
    changes.write(
        folder / "settings.auto.tfvars", f"# `corememory init` makes this file from ../.env.\n{lines}"
    )


def _copy_of(name: str) -> str:
    """The first line of the package's copy says how that was made."""
    return "# `corememory init` replaces this file.\n\n" + packaged(name).partition("\n")[2]

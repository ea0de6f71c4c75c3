"""Writes Core Memory's Firestore rules and indexes to infra/, or adds them to an app's own files."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from dotenv import load_dotenv

from corememory.base.errors import InvalidInput
from corememory.base.settings import Settings, load_settings
from corememory.deploying.app_files import Changes, json_text, read_json
from corememory.deploying.firestore_files import add_firestore_files, our_indexes, wide_rule_message
from corememory.deploying.rules import fragment, whole_rules
from scripts.tools import ROOT


def own_files(settings: Settings) -> Changes:
    changes = Changes()
    changes.write(ROOT / "infra/firestore.rules", whole_rules(settings.root))
    changes.write(ROOT / "infra/firestore.rules.fragment", fragment(settings.root))
    changes.write(ROOT / "infra/firestore.indexes.json", json_text(our_indexes(settings)))
    return changes


def app_files(app: Path, settings: Settings, spared: Sequence[str] = ()) -> Changes:
    """The app's rules and indexes with ours in them."""
    changes = Changes()
    wide = add_firestore_files(changes, app, read_json(app / "firebase.json"), settings, spared)
    changes.warnings += [wide_rule_message(pattern, settings.root) for pattern in wide]
    return changes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--app", type=Path, help="the folder of the app's firebase.json")
    parser.add_argument(
        "--spare", nargs="+", default=[], metavar="NAME", help="the app's server-only collections"
    )
    parser.add_argument("--env", type=Path, default=ROOT / ".env", help="the settings that are deployed")
    args = parser.parse_args()
    load_dotenv(args.env)
    try:
        settings = load_settings(deployed=True)
        changes = app_files(args.app, settings, args.spare) if args.app else own_files(settings)
        changes.apply()
    except InvalidInput as error:
        sys.exit(error.message)
    for warning in changes.warnings:
        print(f"WARNING: {warning}", file=sys.stderr)
    print("\n".join(f"Wrote {path}" for path in changes.files) or "The rules and indexes are up to date.")


if __name__ == "__main__":
    main()

"""`corememory schema`."""

from corememory.cli.terminal import print_json


def command() -> None:
    """Print the JSON Schema of corememory.yaml, for an editor."""
    from corememory.app_file import json_schema

    print_json(json_schema(), indent=2)

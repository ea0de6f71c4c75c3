"""Which of Firebase's emulators stand in for the real services."""

import os


def firestore_emulator() -> str | None:
    """Its host, if the data is emulated."""
    return os.environ.get("FIRESTORE_EMULATOR_HOST") or None


def functions_emulated() -> bool:
    return os.environ.get("FUNCTIONS_EMULATOR") == "true"

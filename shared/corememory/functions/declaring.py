"""The options that the functions are deployed with.

They are read straight from the environment, since importing `Settings` would add a quarter to this import.
"""

import os
from typing import Any

from firebase_functions.options import MemoryOption

from corememory.app.naming import account_in
from corememory.base.emulation import functions_emulated

CONCURRENCY = 16
EMULATED = functions_emulated()
DEFAULTS = {
    "app": "",
    "app_check": "false",
    "database": "(default)",
    "erase_deleted_users": "false",
    "max_instances": "10",
    "min_instances": "0",
    "model": "none",
    "model_key": "",
    "region": "us-central1",
    "root": "corememory",
    "service_account": "",
}

# The server reads this after it has imported us. With fewer threads, requests would queue in the instance.
# The emulator sends a worker one request at a time, and trips over the idle connections that threads keep.
os.environ.setdefault("THREADS", "1" if EMULATED else str(CONCURRENCY))


def setting(name: str) -> str:
    return os.environ.get(f"COREMEMORY_{name.upper()}") or DEFAULTS[name]


def switched_on(name: str) -> bool:
    return setting(name).lower() in ("1", "on", "t", "true", "y", "yes")


def model_secrets() -> list[str]:
    """An OpenAI-compatible server's key comes from Secret Manager, unless the environment holds it."""
    wanted = setting("model").startswith("openai:") and not setting("model_key") and not EMULATED
    return ["COREMEMORY_MODEL_KEY"] if wanted else []


def options(*, timeout: int, concurrency: int = CONCURRENCY) -> dict[str, Any]:
    return {
        "region": setting("region"),
        "service_account": account_in(os.environ.get("GCLOUD_PROJECT", ""), setting("service_account"))
        or None,
        "memory": MemoryOption.GB_1,
        "cpu": 1,
        "concurrency": concurrency,
        "timeout_sec": timeout,
        "min_instances": 0,
        "max_instances": int(setting("max_instances")),
    }

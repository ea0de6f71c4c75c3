"""The Firebase functions. They translate and delegate, and import the library only when they are called."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from corememory.base.logs import log_to_stderr


def declare(source: Path) -> dict[str, Callable[..., Any]]:
    """The functions of the codebase in that folder, by name. Its main.py makes them its globals."""
    if "ADMIN_PORT" in os.environ:  # The Firebase CLI is listing the functions.
        _prepare_deploy(source)
    # Each takes its options from the environment as it is imported.
    from corememory.functions import api, callables, runtime, tasks, triggers

    runtime.source = source
    log_to_stderr()
    defined = (each for module in (api, callables, tasks, triggers) for each in vars(module).values())
    functions = [each for each in defined if hasattr(each, "__firebase_endpoint__")]
    return {each.__name__: each for each in (*functions, *triggers.optional(source))}


def _prepare_deploy(source: Path) -> None:
    """Load the settings, which a CLI before 15.28 leaves out here. A bad one fails the deploy."""
    from corememory.base.emulation import functions_emulated
    from corememory.base.settings import load_settings
    from corememory.deploying.env_files import settings_in
    from corememory.deploying.wheel import check_installed
    from corememory.wiring import deployed_app

    check_installed(source)
    emulated = functions_emulated()
    for name, value in settings_in(source, os.environ.get("GCLOUD_PROJECT"), emulated=emulated).items():
        os.environ.setdefault(name, value)
    deployed_app(load_settings(), source)

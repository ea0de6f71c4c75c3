"""The callables."""

import os
from collections.abc import Callable
from functools import wraps
from typing import Any

import firebase_admin
from firebase_functions import https_fn
from flask import Request, Response
from google.auth.credentials import AnonymousCredentials

from corememory.functions.declaring import model_secrets, options, switched_on

# The SDK verifies tokens before any code of ours runs, so the app must exist from the start.
try:
    firebase_admin.get_app()
except ValueError:
    _offline = "FIREBASE_AUTH_EMULATOR_HOST" in os.environ
    firebase_admin.initialize_app(AnonymousCredentials() if _offline else None)  # type: ignore[no-untyped-call]


def _callable(name: str, operation: str | None) -> Callable[[Request], Response]:
    def handle(request: https_fn.CallableRequest[Any]) -> dict[str, Any]:
        from corememory.functions.calling import answer

        return answer(request, operation)

    handle.__name__ = name  # The SDK deploys a function under this name.
    # Any operation may be `ask`, which waits for the model.
    declared = options(timeout=120) if operation else options(timeout=300) | {"secrets": model_secrets()}
    sdk: Any = https_fn.on_call(enforce_app_check=switched_on("app_check"), **declared)(handle)

    @wraps(sdk)
    def checked(request: Request) -> Response:
        from corememory.functions.calling import refuse_bad_envelope

        refusal = None if request.method == "OPTIONS" else refuse_bad_envelope(request)
        return refusal or sdk(request)

    return checked


get_profile = _callable("get_profile", "get_profile")
profile_update = _callable("profile_update", "profile_update")
suggest_templates = _callable("suggest_templates", "suggest_templates")
corememory_call = _callable("corememory_call", None)

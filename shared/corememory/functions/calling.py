"""Between the callable protocol and the table of operations. The signed-in user is the owner."""

import json
import os
from typing import Any

from firebase_functions.https_fn import CallableRequest, FunctionsErrorCode, HttpsError
from flask import Request, Response, jsonify

from corememory.access.caller import Call
from corememory.api.gate import limit, perform
from corememory.api.id_tokens import auth_emulator
from corememory.api.requests import parse_arguments
from corememory.base.errors import CoreMemoryError, InvalidInput, RateLimited, Unauthenticated
from corememory.base.logs import log_failure
from corememory.base.shapes import Input
from corememory.functions.runtime import services

_INTEGERS = [f"type.googleapis.com/google.protobuf.{name}Value" for name in ("Int64", "UInt64")]
_CODES = {
    "invalid_input": FunctionsErrorCode.INVALID_ARGUMENT,
    "too_large": FunctionsErrorCode.INVALID_ARGUMENT,
    "unauthenticated": FunctionsErrorCode.UNAUTHENTICATED,
    "forbidden": FunctionsErrorCode.PERMISSION_DENIED,
    "not_found": FunctionsErrorCode.NOT_FOUND,
    "conflict": FunctionsErrorCode.ABORTED,
    "rate_limited": FunctionsErrorCode.RESOURCE_EXHAUSTED,
    "unavailable": FunctionsErrorCode.UNAVAILABLE,
}


class _AnyOperation(Input):
    operation: str
    arguments: dict[str, Any] | None = None


def refuse_bad_envelope(request: Request) -> Response | None:
    """The SDK would log a bad envelope whole, and answer 500 to bad JSON."""
    try:
        if request.mimetype != "application/json" or parse_arguments(request.data).keys() != {"data"}:
            raise InvalidInput.at("data", "must be the only key of a JSON object, posted as application/json")
    except CoreMemoryError as error:
        response = jsonify(
            error={"status": "INVALID_ARGUMENT", "message": error.message, "details": error.body()}
        )
        response.status_code = 400
        response.access_control_allow_origin = "*"
        return response
    return None


def answer(request: CallableRequest[Any], operation: str | None) -> dict[str, Any]:
    """Run an operation. With none given, the request's data names it. Raises `HttpsError`."""
    try:
        call = _authenticate(request)
        limit(call)
        arguments = json.loads(request.raw_request.data, object_hook=_unwrap)["data"]
        if not isinstance(arguments, dict | None):
            raise InvalidInput.at("data", "must be an object")
        if operation is None:
            named = _AnyOperation.parse(arguments or {})
            operation, arguments = named.operation, named.arguments
        return perform(call, operation, arguments or {}).wire()
    except CoreMemoryError as error:
        raise _https_error(error) from None
    except Exception as error:
        log_failure("callable failed", error)
        raise _https_error(CoreMemoryError("The server failed.")) from None


def _authenticate(request: CallableRequest[Any]) -> Call:
    if request.auth is None or not request.auth.uid:
        raise Unauthenticated("Sign in with Firebase Auth first.")
    if os.environ.get("FIREBASE_AUTH_EMULATOR_HOST") and not auth_emulator():
        raise Unauthenticated("The Auth emulator's tokens are unsigned, so they open emulated data only.")
    return Call(services().space(request.auth.uid))


def _unwrap(value: dict[str, Any]) -> object:
    """Apple's and Android's SDKs send a 64-bit integer as an object, which the Python SDK leaves as it is."""
    if value.keys() == {"@type", "value"} and value["@type"] in _INTEGERS:
        try:
            return int(str(value["value"]))
        except ValueError:
            pass
    return value


def _https_error(error: CoreMemoryError) -> HttpsError:
    details = error.body() | ({"retry_after": error.retry_after} if isinstance(error, RateLimited) else {})
    return HttpsError(_CODES.get(error.code, FunctionsErrorCode.INTERNAL), error.message, details)

"""The ID tokens that Google signs: a Firebase user's, and a service account's."""

import os
from functools import cache
from typing import Any

import jwt

from corememory.access.backend_keys import backend_scopes
from corememory.access.caller import Caller
from corememory.api.address import FUNCTION
from corememory.base.emulation import firestore_emulator
from corememory.base.errors import Forbidden, Unauthenticated, Unavailable
from corememory.storage.user_store import Services

FIREBASE_KEYS = "https://www.googleapis.com/service_accounts/v1/jwk/securetoken@system.gserviceaccount.com"
GOOGLE_KEYS = "https://www.googleapis.com/oauth2/v3/certs"
GOOGLE_ISSUERS = ["https://accounts.google.com", "accounts.google.com"]
CLOCK_SKEW = 30


def auth_emulator() -> str | None:
    """The Auth emulator's host. It counts only if the data is emulated too, since its tokens are unsigned."""
    if firestore_emulator():
        return os.environ.get("FIREBASE_AUTH_EMULATOR_HOST") or None
    return None


def is_from_google(token: str) -> bool:
    """Which check to apply. It proves nothing."""
    try:
        return jwt.decode(token, options={"verify_signature": False}).get("iss") in GOOGLE_ISSUERS
    except jwt.PyJWTError:
        return False


def firebase_claims(project: str, token: str) -> dict[str, Any]:
    """The verified claims of a Firebase ID token. `sub` is the user."""
    return _verify(token, FIREBASE_KEYS, [f"https://securetoken.google.com/{project}"], [project])


def backend_caller(services: Services, token: str) -> Caller:
    """The app's backend, if the token is an allow-listed service account's and was made for this server."""
    settings = services.settings
    # Never from the request's headers, or a token made for another service could be replayed here.
    urls = [settings.public_url.rstrip("/")] if settings.public_url else []
    if services.project:
        urls.append(f"https://{settings.region}-{services.project}.cloudfunctions.net/{FUNCTION}")
    accounts = settings.backend_accounts.lower().replace(",", " ").split()
    if not (accounts and urls):
        raise Unauthenticated(
            "No backend is set up. See COREMEMORY_BACKEND_ACCOUNTS and COREMEMORY_PUBLIC_URL."
        )
    claims = _verify(token, GOOGLE_KEYS, GOOGLE_ISSUERS, [url + end for url in urls for end in ("", "/")])
    account = str(claims.get("email")).lower()
    if claims.get("email_verified") is not True or account not in accounts:
        raise Forbidden("This service account is not in COREMEMORY_BACKEND_ACCOUNTS.")
    return Caller("backend", account, backend_scopes(services))


def _verify(token: str, keys_url: str, issuers: list[str], audiences: list[str]) -> dict[str, Any]:
    try:
        algorithm = jwt.get_unverified_header(token).get("alg")
        signed = not (algorithm == "none" and auth_emulator())
        if signed and algorithm != "RS256":
            raise Unauthenticated("The ID token is not signed by Google.")
        return jwt.decode(
            token,
            _keys(keys_url).get_signing_key_from_jwt(token).key if signed else "",
            algorithms=["RS256"],
            audience=audiences,
            issuer=issuers,
            leeway=CLOCK_SKEW,
            options={
                "verify_signature": signed,
                "verify_aud": True,
                "verify_exp": True,
                "verify_iat": True,
                "verify_iss": True,
                "verify_sub": True,
                "require": ["aud", "exp", "iat", "iss", "sub"],
            },
        )
    except jwt.PyJWKClientConnectionError:
        raise Unavailable("Google's signing keys could not be fetched. Try again.") from None
    except jwt.ExpiredSignatureError:
        raise Unauthenticated("The ID token has expired. Get a new one.") from None
    except jwt.InvalidAudienceError:
        raise Unauthenticated(f"The ID token's audience must be {audiences[0]}.") from None
    except jwt.PyJWTError:
        raise Unauthenticated(
            "The bearer token is neither ours nor a valid ID token of this project."
        ) from None


@cache
def _keys(url: str) -> jwt.PyJWKClient:
    return jwt.PyJWKClient(url, lifespan=3600, timeout=10)

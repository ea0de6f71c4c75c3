"""The connection to Vertex AI that the model and the embedder share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from corememory.adapters.model_errors import status_error, timeout_error
from corememory.base.forks import Lock
from corememory.ports.model import ModelError

if TYPE_CHECKING:
    from google.genai import Client
    from google.genai.models import Models

_SIGN_IN = "Outside Google Cloud, run `gcloud auth application-default login`."
_ADVICE = {
    401: _SIGN_IN,
    403: "Enable aiplatform.googleapis.com, and give the service account roles/aiplatform.user.",
    404: "The model is misspelt, retired, or not served in COREMEMORY_VERTEX_LOCATION.",
    429: "Vertex AI is short of quota or of shared capacity.",
}


class Vertex:
    """Connects at first use. `url` replaces Google's endpoint; over plain HTTP it is sent no credentials."""

    def __init__(self, project: str, location: str, timeout: float, url: str) -> None:
        self._project = project
        self._location = location
        self._timeout = timeout
        self._url = url
        self._lock = Lock()
        self._client: Client | None = None

    @contextmanager
    def models(self) -> Iterator["Models"]:
        """Google's client. Whatever a call on it raises becomes a `ModelError`."""
        try:
            from google.auth.exceptions import GoogleAuthError
            from google.genai.errors import APIError
        except ImportError:
            raise ModelError("refused", "Vertex AI needs the `firebase` extra of corememory.") from None
        if not self._project:
            raise ModelError("refused", "Vertex AI needs a project. Set COREMEMORY_VERTEX_PROJECT.")
        try:
            yield self._connect().models
        except APIError as error:
            raise status_error(error.code, _ADVICE) from None
        except GoogleAuthError as error:
            raise ModelError("refused", f"{type(error).__name__}. {_SIGN_IN}") from None
        except (ValueError, TypeError, AttributeError) as error:
            raise ModelError("malformed", f"the reply cannot be read ({type(error).__name__}).") from None
        except Exception as error:
            # The client runs on httpx or on httpx2, whose exceptions share names and no base class.
            if any(kind.__name__ == "TimeoutException" for kind in type(error).__mro__):
                raise timeout_error(self._timeout) from None
            raise ModelError("unreachable", f"no answer from Vertex AI ({type(error).__name__}).") from None

    def _connect(self) -> "Client":
        from google.genai import Client, types
        from google.oauth2.credentials import Credentials

        with self._lock:
            if self._client is None:
                plain = self._url.lower().startswith("http://")
                self._client = Client(
                    enterprise=True,
                    project=self._project,
                    location=self._location,
                    credentials=Credentials("none") if plain else None,  # type: ignore[no-untyped-call]
                    http_options=types.HttpOptions(
                        api_version="v1", base_url=self._url or None, timeout=round(self._timeout * 1000)
                    ),
                )
            return self._client

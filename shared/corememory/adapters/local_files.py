"""What the local models share: finding their files, and loading them once."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from corememory.base.errors import Unavailable
from corememory.base.forks import Lock, no_fork

if TYPE_CHECKING:
    from tokenizers import CompiledTokenizer

T = TypeVar("T")
RETRY_SECONDS = 60


@dataclass(frozen=True)
class ModelFiles:
    """A model at a fixed revision on Hugging Face, or in a folder that the operator chose."""

    repository: str
    revision: str
    folder: str | None

    def find(self, *names: str) -> Path:
        """The first of `names` that the folder holds; with no folder, the first name, downloaded once."""
        if self.folder is not None:
            for name in names:
                if (path := Path(self.folder).expanduser() / name).is_file():
                    return path
            raise FileNotFoundError(f"{self.folder} holds no {' or '.join(names)}")

        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        cached = try_to_load_from_cache(self.repository, names[0], revision=self.revision)
        if isinstance(cached, str):
            return Path(cached)
        return Path(hf_hub_download(self.repository, names[0], revision=self.revision))

    def tokenizer(self, max_tokens: int) -> "CompiledTokenizer":
        from tokenizers import Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(self.find("tokenizer.json"))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_tokens)
        return tokenizer.compile()


class Lazy(Generic[T]):
    """Loads a model at first use. A failure is remembered for a minute, so that callers do not each wait."""

    def __init__(self, load: Callable[[], T], role: str, files: ModelFiles) -> None:
        self._load = load
        self._role = role
        self._files = files
        self._lock = Lock()
        self._value: T | None = None
        self._failure = ""
        self._retry_at = float("-inf")

    def get(self) -> T:
        with self._lock:
            if self._value is None and time.monotonic() >= self._retry_at:
                try:
                    with no_fork():
                        self._value = self._load()
                except Exception as error:  # The three libraries share no base class.
                    self._failure = self._advice(error)
                    self._retry_at = time.monotonic() + RETRY_SECONDS
            if self._value is None:
                raise Unavailable(self._failure)
            return self._value

    def _advice(self, error: Exception) -> str:
        setting = f"COREMEMORY_{self._role.upper()}"
        cause = str(error) if type(error) is FileNotFoundError else type(error).__name__
        return (
            f"The local {self._role} could not be loaded ({cause}). It is downloaded once from "
            f"huggingface.co/{self._files.repository}. Check the network, or set {setting}=local:FOLDER "
            f"to a copy of that repository, or {setting}=none."
        )

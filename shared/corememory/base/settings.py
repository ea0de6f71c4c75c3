"""Settings, read from `COREMEMORY_*` environment variables."""

import os
from typing import Any, Literal

from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from corememory.base.errors import InvalidInput

_FORMS = {
    "model": (("none",), ("vertex:", "openai:")),
    "embedder": (("none", "local"), ("vertex:", "local:")),
    "reranker": (("none", "local"), ("local:",)),
}
Judge = Literal["model", "rules"]
DEPLOYED = {"model": "vertex:gemini-3.8-flash", "embedder": "vertex:gemini-embedding-001"}


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="COREMEMORY_", env_ignore_empty=True, frozen=True)

    app: str = Field("", description="The app's definition. By default `corememory.yaml` beside `main.py`.")
    model: str = Field("none", description="`none`, `vertex:NAME` or `openai:NAME`. Deployed: Gemini.")
    model_url: str = Field("", description="The model server's base URL, ending in `/v1` for `openai:`.")
    model_key: str = Field("", repr=False, description="The model server's API key.")
    model_timeout: float = Field(120, gt=0, description="Seconds to wait for one model reply.")
    model_context: int = Field(
        0, description="The model's context window in tokens, from 4096. Set it if that is under 32768."
    )
    judge: Judge = Field(
        "model", description="What checks the model's claims: `model`, or `rules` if it is a small one."
    )
    user_daily_tokens: int = Field(2_000_000, ge=0, description="One user's daily model budget.")
    daily_tokens: int = Field(100_000_000, ge=0, description="The deployment's daily model budget.")
    embedder: str = Field(
        "local", description="`local`, `local:FOLDER`, `vertex:NAME` or `none`. Deployed: Vertex."
    )
    reranker: str = Field("none", description="`none`, `local` or `local:FOLDER`.")
    vertex_project: str = Field("", description="The Vertex AI project, if not the Firebase project.")
    vertex_location: str = Field("global", description="The Vertex AI location.")
    requests_per_minute: int = Field(6000, ge=0, description="For each caller and instance; 0 is no limit.")
    root: str = Field(
        "corememory", pattern=r"^[A-Za-z][A-Za-z0-9_-]{0,62}$", description="The root collection."
    )
    database: str = Field("(default)", description="The Firestore database.")
    region: str = Field("us-central1", description="The region of the functions and their queues.")
    service_account: str = Field(
        "",
        description="The account that runs the functions and signs tasks. `NAME@` is the project's own.",
    )
    public_url: str = Field("", description="Where clients reach the API, if not the address it listens on.")
    allowed_origins: str = Field("", description="Other web origins that may call the API, comma-separated.")
    backend_accounts: str = Field("", description="Service accounts that may act for any user, by comma.")
    backend_scopes: str = Field(
        "profile.core:read memory:read memory:write",
        description="The scopes of those accounts, and of backend keys.",
    )
    web_api_key: str = Field("", description="The Firebase web API key, for signing in to the console.")
    app_check: bool = Field(False, description="Whether the callables refuse a request without App Check.")
    erase_deleted_users: bool = Field(
        False, description="Whether deleting a Firebase Auth user erases their data. `init` turns it on."
    )
    max_instances: int = Field(10, ge=1, description="The most instances of each function.")
    min_instances: int = Field(
        0, ge=0, description="Instances of `corememory_api` to keep running, at a cost."
    )
    audit_days: int = Field(90, ge=1, description="Days for which audit entries are kept.")

    @field_validator("app", mode="before")
    @classmethod
    def _path_as_text(cls, value: object) -> object:
        return os.fspath(value) if isinstance(value, os.PathLike) else value

    @field_validator("model_context")
    @classmethod
    def _holds_a_prompt(cls, tokens: int) -> int:
        if tokens and tokens < 4096:
            raise ValueError("must be at least 4096 tokens, or 0 for a model whose window is ample")
        return tokens

    @field_validator("model", "embedder", "reranker")
    @classmethod
    def _known_form(cls, value: str, info: Any) -> str:
        words, prefixes = _FORMS[info.field_name]
        if value in words or (value.startswith(prefixes) and value not in prefixes):
            return value
        raise ValueError("must be one of " + ", ".join([*words, *(prefix + "NAME" for prefix in prefixes)]))


def load_settings(*, deployed: bool = False, **overrides: Any) -> Settings:
    """Read the environment. `deployed` makes Vertex AI the default model and embedder."""
    try:
        settings = Settings(**overrides)
    except ValidationError as error:
        first = error.errors()[0]
        name = f"COREMEMORY_{str(first['loc'][0]).upper()}"
        raise InvalidInput.at(name, first["msg"].removeprefix("Value error, ")) from None
    defaults = {name: value for name, value in DEPLOYED.items() if name not in settings.model_fields_set}
    return settings.model_copy(update=defaults) if deployed else settings

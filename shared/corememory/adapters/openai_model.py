"""A Model on any server with OpenAI's chat completions API, such as Ollama or vLLM."""

import json
import re
import time
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from corememory.adapters.model_errors import status_error, timeout_error
from corememory.ports.model import ModelError, Prompt, Reply

MAX_REPLY_BYTES = 8 * 2**20
MIN_REPLY_TOKENS = 1024
_TOO_LONG = re.compile(
    rb"context[ _](length|size|window|limit)|max_model_len|(prompt|input) is too long", re.I
)
"""How OpenAI, Anthropic, vLLM, llama.cpp and LM Studio word it."""
_CHECK_KEY = "Check COREMEMORY_MODEL_KEY."
_ADVICE = {
    400: "The model must accept a JSON schema as its response format.",
    401: _CHECK_KEY,
    403: _CHECK_KEY,
    404: "Check the name in COREMEMORY_MODEL, and that COREMEMORY_MODEL_URL ends in /v1.",
}


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int
    completion_tokens: int = 0


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


class OpenAIModel:
    def __init__(self, name: str, url: str, key: str, timeout: float) -> None:
        self.name = f"openai:{name}"
        self._model = name
        self._url = url
        self._headers = {"Content-Type": "application/json"}
        if key.strip():
            self._headers["Authorization"] = f"Bearer {key.strip()}"
        self._timeout = timeout
        self._limit_name = "max_tokens"

    def generate(self, prompt: Prompt) -> Reply:
        status, body = self._post(prompt)
        wants_newer_name = status == 400 and b"max_completion_tokens" in body and not _TOO_LONG.search(body)
        if wants_newer_name and self._limit_name == "max_tokens":
            # OpenAI's reasoning models know only the newer name, and some other servers only the older.
            self._limit_name = "max_completion_tokens"
            status, body = self._post(prompt)
        if status == 413 or (status in (400, 422, 500) and _TOO_LONG.search(body)):
            # vLLM counts the longest reply that is allowed, and most replies are far shorter.
            if prompt.max_tokens // 2 >= MIN_REPLY_TOKENS:
                return self.generate(replace(prompt, max_tokens=prompt.max_tokens // 2))
            detail = "the prompt does not fit the model's context window. Set COREMEMORY_MODEL_CONTEXT to it."
            raise ModelError("too_long", detail)
        if status != 200:
            raise status_error(status, _ADVICE)
        try:
            return _reply(_Completion.model_validate_json(body), prompt)
        except ValidationError:
            detail = "the reply is not a chat completion. Check COREMEMORY_MODEL_URL."
            raise ModelError("malformed", detail) from None

    def _request(self, prompt: Prompt) -> dict[str, Any]:
        return {
            "model": self._model,
            "messages": [
                {"role": "system", "content": prompt.instructions},
                {"role": "user", "content": prompt.data},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "reply", "strict": True, "schema": prompt.schema},
            },
            self._limit_name: prompt.max_tokens,
        }

    def _post(self, prompt: Prompt) -> tuple[int, bytes]:
        import httpx

        deadline = time.monotonic() + self._timeout
        body = bytearray()
        try:
            with httpx.stream(
                "POST",
                f"{self._url.rstrip('/')}/chat/completions",
                content=json.dumps(self._request(prompt)),
                headers=self._headers,
                timeout=self._timeout,
            ) as response:
                # httpx times each read, so a server that trickles would never time out.
                for chunk in response.iter_bytes():
                    body += chunk
                    if time.monotonic() > deadline:
                        raise timeout_error(self._timeout)
                    if len(body) > MAX_REPLY_BYTES:
                        raise ModelError("malformed", f"the reply is over {MAX_REPLY_BYTES // 2**20} MB.")
                return response.status_code, bytes(body)
        except httpx.TimeoutException:
            raise timeout_error(self._timeout) from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            detail = (
                f"{type(error).__name__}. Check that the server is running, and that COREMEMORY_MODEL_URL "
                "is its address, such as http://localhost:11434/v1."
            )
            raise ModelError("unreachable", detail) from None


def _reply(completion: _Completion, prompt: Prompt) -> Reply:
    choice = completion.choices[0]
    text = choice.message.content or ""
    # A server that reports no usage must still count against the budget.
    usage = completion.usage or _Usage(
        prompt_tokens=(len(prompt.instructions) + len(prompt.data)) // 4, completion_tokens=len(text) // 4
    )
    tokens = usage.prompt_tokens, usage.completion_tokens
    if choice.message.refusal or choice.finish_reason == "content_filter":
        raise ModelError("blocked", "the model declined to answer.", *tokens)
    if choice.finish_reason not in ("stop", None):
        raise ModelError("cut_off", "the reply ended before it was whole.", *tokens)
    if not text.strip():
        raise ModelError("empty", "the reply holds no text.", *tokens)
    return Reply(text, *tokens)

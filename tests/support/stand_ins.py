"""Local servers that speak the wire formats of Vertex AI and of OpenAI-compatible servers."""

import json
from contextlib import contextmanager
from types import SimpleNamespace

from corememory.ports.model import Prompt
from tests.support.local_servers import Handler, handling


@contextmanager
def stand_in(answer):
    """Serve `server.answer(request) -> (status, body)`. A body is JSON, bytes, or an iterator of bytes."""

    class Answering(Handler):
        def do_POST(self):
            body = json.loads(self.read_body())
            request = SimpleNamespace(path=self.path, headers=self.headers, body=body)
            server.requests.append(request)
            status, reply = server.answer(request)
            if isinstance(reply, dict | list):
                reply = json.dumps(reply).encode()
            chunks = [reply] if isinstance(reply, bytes) else reply
            self.reply(status, {"Content-Type": "application/json"}, chunks)

    with handling(Answering) as server:
        server.answer, server.requests = answer, []
        yield server


def vertex(generate=None, embed=None):
    """An answer in which Google's own protos parse each request, and build each reply from a dict."""
    from google.cloud.aiplatform_v1 import types

    def answer(request):
        method = request.path.rpartition(":")[2]
        asked, replied, handler = {
            "generateContent": (types.GenerateContentRequest, types.GenerateContentResponse, generate),
            "predict": (types.PredictRequest, types.PredictResponse, embed),
            "embedContent": (types.EmbedContentRequest, types.EmbedContentResponse, embed),
        }[method]
        request.proto = asked.from_json(json.dumps(request.body))
        reply = replied.from_json(json.dumps(handler(request.proto)))
        return 200, replied.to_json(reply, use_integers_for_enums=False).encode()

    return answer


def is_closed(schema):
    """As strict mode demands: each object requires all of its keys, and allows no other."""
    if schema["type"] == "object":
        inner = schema["properties"]
        is_whole = schema.get("additionalProperties") is False and schema["required"] == list(inner)
        return is_whole and all(map(is_closed, inner.values()))
    return schema["type"] != "array" or is_closed(schema["items"])


def chat_completions(model):
    """An answer by which an OpenAI-compatible server passes each prompt to a model of ours."""

    def answer(request):
        instructions, data = (message["content"] for message in request.body["messages"])
        form = request.body["response_format"]["json_schema"]
        if not (form["strict"] and is_closed(form["schema"])):
            return 400, {"error": {"message": "The schema must be strict."}}
        reply = model.generate(Prompt(instructions, data, form["schema"]))
        return 200, {"choices": [{"message": {"content": reply.text}, "finish_reason": "stop"}]}

    return answer

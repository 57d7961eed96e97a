"""Holds requests and responses to the types in the providers' SDKs.

Reads a JSON list of {sdk, request, response}, and prints a list of objections, one text for each.
"""

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import anthropic.types.message_create_params
import groq.types.chat.completion_create_params
import ollama._types
import openai.types.chat.completion_create_params
import openai.types.responses.response_create_params
from google import genai
from google.genai import types as gemini
from mistralai.client import models as mistral
from pydantic import TypeAdapter

Json = dict[str, Any]


@cache
def adapter(kind: Any) -> Any:
    return TypeAdapter(kind)


def hold(kind: Any, value: Any) -> None:
    """Raises ValueError unless `value` is of this type, and has no member that the type lacks."""
    exhaust(adapter(kind).validate_python(value, extra="forbid"))


def exhaust(value: Any) -> None:
    """The items of an `Iterable` are checked only as they are read."""
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | Iterator):
        for item in value:
            exhaust(item)


def check_openai(request: Json, response: str) -> None:
    chat = openai.types.chat
    hold(chat.completion_create_params.CompletionCreateParamsNonStreaming, request)
    hold(chat.ChatCompletion, json.loads(response))


def check_responses(request: Json, response: str) -> None:
    responses = openai.types.responses
    hold(responses.response_create_params.ResponseCreateParamsNonStreaming, request)
    hold(responses.Response, json.loads(response))


def check_anthropic(request: Json, response: str) -> None:
    hold(anthropic.types.message_create_params.MessageCreateParamsStreaming, request)
    for line in response.splitlines():
        if line.startswith("data:") and (event := json.loads(line[5:]))["type"] != "ping":
            hold(anthropic.types.RawMessageStreamEvent, event)


def check_gemini(request: Json, response: str) -> None:
    # The SDK takes the instruction and the generation's settings as one value.
    config = request.pop("generationConfig", {})
    hold(list[gemini.Content], [request.pop("systemInstruction"), *request.pop("contents")])
    hold(gemini.GenerateContentConfig, config | request)
    hold(gemini.GenerateContentResponse, json.loads(response))


def check_ollama(request: Json, response: str) -> None:
    # The server's ChatRequest, in its api/types.go, has these two. The Python SDK does not.
    del request["truncate"], request["shift"]
    hold(ollama._types.Options, request["options"])
    hold(ollama._types.ChatRequest, request)
    hold(ollama._types.ChatResponse, json.loads(response))


def check_groq(request: Json, _: str) -> None:
    hold(groq.types.chat.completion_create_params.CompletionCreateParams, request)


def check_mistral(request: Json, _: str) -> None:
    hold(mistral.ChatCompletionRequest, request)


def check_name(request: Json, _: str) -> None:
    """`request` has only the name of a model, with its provider."""
    package = {"openai": openai, "anthropic": anthropic, "gemini": genai}[request["provider"]]
    quoted = f'"{request["model"]}"'.encode()
    files = Path(package.__path__[0]).rglob("*.py")
    if not any(quoted in file.read_bytes() for file in files):
        raise ValueError(f"the SDK does not list {request['model']}")


CHECKS: dict[str, Callable[[Json, str], None]] = {
    "openai": check_openai,
    "openai-responses": check_responses,
    "anthropic": check_anthropic,
    "gemini": check_gemini,
    "ollama": check_ollama,
    "groq": check_groq,
    "mistral": check_mistral,
    "name": check_name,
}


def objection(exchange: Json) -> str:
    try:
        CHECKS[exchange["sdk"]](exchange["request"], exchange["response"])
    except ValueError as error:
        return str(error)
    return ""


if __name__ == "__main__":
    exchanges = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    print(json.dumps([objection(exchange) for exchange in exchanges]))

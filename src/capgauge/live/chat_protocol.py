"""OpenAI's chat protocol as servers really speak it: which options they take, and their replies."""

import json
import re
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import Any, NamedTuple, Self

from capgauge.live.protocols import TranslationError

# Not OPENAI_API_KEY: a key set for one service must not be sent to whichever server is named.
KEY_VARIABLE = "CAPGAUGE_TRANSLATION_KEY"
_TOKENS, _TOKENS_WITH_REASONING = 400, 4_000

_WHOLE = ("stop", "stop_sequence", "eos", "eos_token", "end_turn")
# Where a chat template opens the reasoning itself, the reply holds only its end.
_REASONING_END = re.compile(
    r"</(?:\w+:)?(?:think|thinking|thought)>|\[/THINK]|<\|channel\|>final<\|message\|>"
)
_REASONING_START = re.compile(r"<(?:\w+:)?(?:think|thinking|thought)>|\[THINK]|<\|channel\|>")


class Reply(NamedTuple):
    status: int
    body: bytes
    retry_after: str | None = None

    def document(self) -> Any:
        with suppress(ValueError, RecursionError):
            return json.loads(self.body)
        return None

    def finish_reason(self) -> str | None:
        match self.document():
            case {"choices": [{"finish_reason": str(reason)}, *_]}:
                return reason.lower()
        return None

    def seconds_to_wait(self) -> float | None:
        """What a busy server's `Retry-After` asks for, as a count of seconds or a date."""
        if self.status not in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
            return None
        if re.fullmatch(r"\d{1,9}(\.\d+)?", self.retry_after or ""):
            return float(self.retry_after or 0)
        with suppress(ValueError, OverflowError):
            return max(parsedate_to_datetime(self.retry_after or "").timestamp() - time.time(), 0)
        return None

    def answer(self) -> str:
        """The model's whole answer, without its reasoning. An error says what the server did."""
        if self.status != HTTPStatus.OK:
            raise TranslationError(f"answered {self.status}{self._explanation()}")
        reason = self.finish_reason()
        if reason == "length":
            raise TranslationError("ran out of tokens before the translation ended")
        if reason and reason not in _WHOLE:
            raise TranslationError(f"cut the translation short ({reason})")
        answer = _REASONING_END.split(self._content())[-1]
        return " ".join(_REASONING_START.split(answer)[0].split())

    def _content(self) -> str:
        match self.document():
            case {"choices": [{"message": {"refusal": str(refusal)}}, *_]} if refusal:
                raise TranslationError("refused to translate the line")
            case {"choices": [{"message": {"content": str(content)}}, *_]}:
                return content
            case {"choices": [{"message": {"content": list(parts)}}, *_]}:
                texts = (p for p in parts if isinstance(p, dict) and p.get("type") == "text")
                return "".join(str(part.get("text") or "") for part in texts)
        raise TranslationError("did not answer in OpenAI's chat protocol")

    def _explanation(self) -> str:
        if self.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            return f": check the key in {KEY_VARIABLE}"  # its own message may quote part of the key
        if HTTPStatus.MULTIPLE_CHOICES <= self.status < HTTPStatus.BAD_REQUEST:
            return ", a redirect, which is not followed: give its final address"
        match self.document():
            case {"error": {"message": str(message)}} | {"error": str(message)}:
                return f": {' '.join(message.split()).rstrip('.')}"
        return ""


@dataclass(frozen=True)
class Options:
    """What a request asks for beside its messages: a short, repeatable answer with no reasoning.

    No one wording suits every server, so each refusal leads to the next.
    """

    template_switch: bool = True
    """How llama.cpp and vLLM turn reasoning off."""
    efforts: tuple[str, ...] = ("none", "minimal", "low")
    """How Ollama and OpenAI do. The first is sent."""
    temperature: bool = True
    limit_names: tuple[str, ...] = ("max_tokens", "max_completion_tokens")
    """Ollama heeds only the first, and OpenAI's reasoning models take only the second."""
    tokens: int = _TOKENS

    def fields(self) -> dict[str, object]:
        fields: dict[str, object] = dict.fromkeys(self.limit_names[:1], self.tokens)
        if self.temperature:
            fields["temperature"] = 0
        if self.efforts:
            fields["reasoning_effort"] = self.efforts[0]
        if self.template_switch:
            fields["chat_template_kwargs"] = {"enable_thinking": False}
        return fields

    def after(self, reply: Reply) -> Self:
        """The options to try next. These same ones, where no other would help."""
        if reply.finish_reason() == "length":  # some models reason whatever they are told
            return replace(self, tokens=_TOKENS_WITH_REASONING)
        refused = reply.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY)
        if not refused:
            return self
        remedies = {
            "chat_template_kwargs": replace(self, template_switch=False),
            "reasoning_effort": replace(self, efforts=self.efforts[1:]),
            "temperature": replace(self, temperature=False),
            **dict.fromkeys(self.limit_names[:1], replace(self, limit_names=self.limit_names[1:])),
        }
        for name, remedy in remedies.items():
            if remedy != self and name.encode() in reply.body:
                return remedy
        # It named no option, so those that not every server knows are the likeliest cause.
        if self.template_switch:
            return replace(self, template_switch=False)
        return replace(self, efforts=())

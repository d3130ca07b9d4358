"""One client's frames and the reply to each."""

import hmac
import logging
from functools import partial
from typing import Any

from tankfold.base.errors import InputError, quote
from tankfold.net.serve.background import Advisors, Retainer, in_thread
from tankfold.net.serve.dialogue import DONE, Dialogue
from tankfold.net.serve.documents import read_question
from tankfold.net.serve.frames import BadFrame
from tankfold.net.serve.messages import (
    MAX_DOCUMENT,
    VERSION,
    Cause,
    Kind,
    RefusedError,
    decode,
    encode,
    in_parts,
)
from tankfold.store.database import StoreError

_REPLIES = (Kind.POSITIVEACK, Kind.NEGATIVEACK, Kind.BOTACTION, Kind.ADVICE)
_LONGEST_REASON = 1000  # characters, of up to four bytes
_log = logging.getLogger(__name__)


def refusal(cause: Cause, reason: str) -> bytes:
    return encode(Kind.NEGATIVEACK, cause, reason[:_LONGEST_REASON])


class Conversation:
    def __init__(
        self, name: str, token: str, dialogue: Dialogue, advisors: Advisors, retainer: Retainer
    ) -> None:
        self.is_greeted = self.is_over = False
        self._name, self._token = name, token
        self._dialogue, self._advisors, self._retainer = dialogue, advisors, retainer
        self._parts = ""

    async def reply(self, message: bytes | BadFrame) -> bytes:
        parts, self._parts = self._parts, ""
        if isinstance(message, BadFrame):
            # It speaks another protocol. A web page could post frames to loopback after its headers.
            self.is_over = not self.is_greeted
            return refusal(Cause.OVERSIZED if message.is_oversized else Cause.MALFORMED, message.reason)
        try:
            return await self._answer(*decode(message), parts)
        except RefusedError as error:
            return refusal(error.cause, str(error))
        except StoreError as error:
            await self._say(logging.ERROR, str(error))
            return refusal(Cause.FAILED, "the server cannot use its store; its log says why")
        except InputError as error:
            return refusal(Cause.INVALID, str(error))
        except Exception as error:
            await self._say(logging.ERROR, f"a request failed with {quote(repr(error), 500)}")
            return refusal(Cause.FAILED, "the server failed at this request; its log says why")

    async def _answer(self, kind: Kind, fields: tuple[Any, ...], parts: str) -> bytes:
        if kind in _REPLIES:
            raise RefusedError(Cause.OUT_OF_ORDER, f"only the server sends {kind.name}")
        if (kind == Kind.HELLO) == self.is_greeted:
            raise RefusedError(Cause.OUT_OF_ORDER, "HELLO comes first, and only once")
        if kind in (Kind.PART, Kind.ADVISE):
            return await self._take_document(kind, parts + fields[0])
        if parts:
            raise RefusedError(Cause.OUT_OF_ORDER, f"PART is followed by PART or ADVISE, not by {kind.name}")
        if kind == Kind.HELLO:
            return self._greet(*fields)
        if kind == Kind.ENDHAND:
            return await self._end_hand()
        if kind == Kind.DEBUGMSG:
            await self._say(logging.INFO, quote(fields[0], len(fields[0])))
            return DONE
        return self._dialogue.answer(kind, fields)

    def _greet(self, version: int, token: str) -> bytes:
        if version != VERSION:
            raise RefusedError(Cause.INVALID, f"this server speaks version {VERSION}, not {version}")
        if self._token and not hmac.compare_digest(token.encode(), self._token.encode(errors="replace")):
            self.is_over = True
            raise RefusedError(Cause.DENIED, "the token is wrong" if token else "this server needs a token")
        self.is_greeted = True
        return encode(Kind.POSITIVEACK, VERSION)

    async def _end_hand(self) -> bytes:
        if cases := self._dialogue.cases():
            await self._retainer.retain(cases)
        self._dialogue.end_hand()
        return encode(Kind.POSITIVEACK, len(cases))

    async def _take_document(self, kind: Kind, text: str) -> bytes:
        if len(text) > MAX_DOCUMENT:
            raise RefusedError(Cause.OVERSIZED, f"ADVISE is above the limit of {MAX_DOCUMENT:,} characters")
        if kind == Kind.PART:
            self._parts = text
            return DONE
        return b"".join(in_parts(Kind.ADVICE, await self._advisors.answer(read_question(text))))

    async def _say(self, level: int, text: str) -> None:
        """In a thread, since a log that nobody reads blocks its writer."""
        table = f" at {quote(self._dialogue.table)}" if self._dialogue.table else ""
        await in_thread(partial(_log.log, level, "%s%s: %s", self._name, table, text))

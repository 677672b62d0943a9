"""JSON replies, and the one shape that every failure takes."""

import json
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from cardlab.core.errors import InputError, quoted
from cardlab.core.values import Json
from cardlab.web.refusals import RefusedError

_NOT_AN_OBJECT = "The body must be a JSON object, sent as application/json."
_BY_STATUS: dict[int, str] = {
    HTTPStatus.BAD_REQUEST: _NOT_AN_OBJECT,
    HTTPStatus.NOT_FOUND: "Nothing is here. The front page is at /.",
    HTTPStatus.METHOD_NOT_ALLOWED: "This address does not take that method.",
}


class Problem(BaseModel):
    error: str = Field(description="A sentence to show to the user.")
    field: str | None = Field(description="The field to blame, where there is one.")


def reply(answer: Json | bytes, status: int = HTTPStatus.OK) -> Response:
    # Escaped to ASCII, because a message may quote text that UTF-8 cannot encode.
    body = answer if isinstance(answer, bytes) else json.dumps(answer, separators=(",", ":"))
    return Response(body, status, media_type="application/json")


def refusal(refused: RefusedError) -> Response:
    return reply(refused.to_json(), refused.status)


def explain_failures(app: FastAPI) -> None:
    @app.exception_handler(RefusedError)
    async def refused(request: Request, error: RefusedError) -> Response:
        return refusal(error)

    @app.exception_handler(InputError)
    async def bad_input(request: Request, error: InputError) -> Response:
        return refusal(RefusedError(str(error)))

    @app.exception_handler(RequestValidationError)
    async def bad_shape(request: Request, error: RequestValidationError) -> Response:
        return refusal(_in_plain_words(error.errors()[0]))

    @app.exception_handler(HTTPException)
    async def bad_request(request: Request, error: HTTPException) -> Response:
        message = _BY_STATUS.get(error.status_code, error.detail)
        response = refusal(RefusedError(message, status=error.status_code))
        response.headers.update(error.headers or {})
        return response


def _in_plain_words(complaint: Json) -> RefusedError:
    # The place is ("body", field, ...), unless the body as a whole is wrong.
    field = complaint["loc"][1] if len(complaint["loc"]) > 1 else None
    if not isinstance(field, str):
        return RefusedError(_NOT_AN_OBJECT, status=HTTPStatus.BAD_REQUEST)
    if complaint["type"] == "extra_forbidden":
        return RefusedError(f"{quoted(field)} is not a field of this request.", field)
    if complaint["type"] == "missing":
        return RefusedError(f"{field} is missing.", field)
    return RefusedError(f"{field} cannot be {quoted(complaint['input'])}.", field)

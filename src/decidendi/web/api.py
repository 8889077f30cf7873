"""The JSON API, which answers with the command's records."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import JSONResponse

from decidendi.documents.limits import MAX_BYTES
from decidendi.documents.reading import read_bytes
from decidendi.errors import DecidendiError
from decidendi.web import asked, records
from decidendi.web.desk import Desk
from decidendi.web.turns import in_turn

MOST_DOCUMENTS = 5_000

_RAW_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


def api_routes(desk: Desk) -> APIRouter:
    routes = APIRouter(prefix="/api", responses={"4XX": {"model": records.Refusal}})

    @routes.post("/predict", response_model=records.Prediction)
    @in_turn
    def predict(body: asked.Predict) -> JSONResponse:
        """Predict the outcome of one case."""
        prediction = desk.model(body.model).predict(body.document(), answer_all=body.answer_all)
        return JSONResponse(prediction.to_record())

    @routes.post("/explain", response_model=records.Explanation)
    @in_turn
    def explain(body: asked.Explain) -> JSONResponse:
        """Predict, and cite the passages for and against."""
        options = body.model_dump(include={"budget", "target", "method", "answer_all"}, exclude_none=True)
        return JSONResponse(desk.model(body.model).explain(body.document(), **options).to_record())

    @routes.post("/similar", response_model=records.Similar)
    @in_turn
    def similar(body: asked.Search) -> JSONResponse:
        """List the decided cases nearest to this one, from the index of the model's court."""
        index = desk.index(desk.model(body.model))
        if index is None:
            raise DecidendiError("this server has no index for that model's court: start it with --index DIR")
        ranking = index.rank(body.document(), body.article, body.state, body.year)
        return JSONResponse(ranking.to_record(body.top))

    @routes.post("/read", response_model=records.Upload, openapi_extra=_RAW_BODY)
    @in_turn
    def read(
        name: Annotated[str, Query(min_length=1, description="The file's name, which tells its format.")],
        body: Annotated[bytes, Depends(_raw_body)],
    ) -> JSONResponse:
        """Take the text out of a file, sent as the request's body: a document, a table or a zip of them."""
        return JSONResponse(_upload(body, name))

    @routes.get("/models")
    async def models() -> list[records.Offered]:
        """The models that this server was started with."""
        return [
            records.Offered(
                name=name,
                title=desk.title(name),
                court=model.manifest.court,
                notice=model.manifest.notice,
                targets={target.name: list(target.labels) for target in model.manifest.targets},
                has_index=desk.index(model) is not None,
            )
            for name, model in desk.models.items()
        ]

    return routes


async def _raw_body(request: Request) -> bytes:
    """Not a multipart form, which Starlette would spool to disk."""
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        raise DecidendiError("send the file itself as the request's body, not a form")
    return await request.body()


def _upload(data: bytes, name: str) -> dict[str, list[Any]]:
    documents, errors = [], []
    characters = 0
    for count, document in enumerate(read_bytes(data, name)):
        if count == MOST_DOCUMENTS or characters > MAX_BYTES:
            errors.append(
                f"{name}: only the first {count:,} cases were read. For the whole file, use decidendi predict"
            )
            break
        if isinstance(document, DecidendiError):
            errors.append(str(document))
        else:
            documents.append({name: getattr(document, name) for name in asked.Case.model_fields})
            characters += len(document.text) + sum(map(len, document.metadata.values()))
    return {"documents": documents, "errors": errors}

"""The page, and the parts of it that its script asks for. These routes are the page's own, and no API."""

import csv
import io
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, JSONResponse, Response
from jinja2 import ChoiceLoader, PackageLoader

from decidendi.errors import raising
from decidendi.render.case_html import Reading, write_report
from decidendi.render.html import environment
from decidendi.render.records import write_csv
from decidendi.render.similar_view import notice, view_groups
from decidendi.web import asked
from decidendi.web.desk import Desk
from decidendi.web.guard import Access, is_loopback
from decidendi.web.samples import SAMPLES
from decidendi.web.turns import in_turn

_TEMPLATES = environment().overlay(
    loader=ChoiceLoader([PackageLoader("decidendi.web"), PackageLoader("decidendi.render")])
)


def page_routes(desk: Desk, access: Access) -> APIRouter:
    routes = APIRouter(include_in_schema=False)

    @routes.get("/")
    async def page() -> HTMLResponse:
        is_local = is_loopback(access.host)
        return _whole(
            "page.html", desk=desk, samples=SAMPLES, most_bytes=access.most_bytes, is_local=is_local
        )

    @routes.get("/docs")
    async def reference(request: Request) -> HTMLResponse:
        return _whole("reference.html", schema=request.app.openapi(), base=str(request.base_url))

    @routes.get("/static/case.css")
    async def styles() -> Response:
        return Response(_TEMPLATES.get_template("case/case.css").render(), media_type="text/css")

    @routes.post("/page/case")
    @in_turn
    def case(body: asked.Read) -> JSONResponse:
        reading = _read(desk, body)
        names = ("heading", "key", "sheet", "findings", "summary")
        parts: dict[str, Any] = {name: _part("reading.html", name, reading) for name in names}
        text = reading.prediction.prepared.document.text if reading.changes else None
        return JSONResponse({"parts": parts, "text": text, "changes": list(map(asdict, reading.changes))})

    @routes.post("/page/report")
    @in_turn
    def report(body: asked.Read) -> HTMLResponse:
        write_report([_read(desk, body)], file := io.StringIO())
        return HTMLResponse(file.getvalue(), headers={"Content-Disposition": "attachment"})

    @routes.post("/page/similar")
    @in_turn
    def similar(body: asked.Compare) -> JSONResponse:
        model = desk.model(body.model)
        if (index := desk.index(model)) is None:
            return JSONResponse(
                {"filters": "", "cases": _part("similar.html", "no_index", model.manifest.court)}
            )
        found = index.search_by_outcome(
            body.revision().document, body.top, body.article, body.state, body.year
        )
        return JSONResponse(
            {
                "filters": _part("similar.html", "filters", index.filters, index.names),
                "cases": _part("similar.html", "cases", view_groups(found, index.names), notice(index)),
            }
        )

    @routes.post("/page/rows")
    @in_turn
    def rows(body: asked.Rows) -> JSONResponse:
        model = desk.model(body.model)
        predictions = model.predict([case.document() for case in body.cases], workers=1)
        write_csv(predictions, model.manifest, file := io.StringIO())
        head, *lines = _records(file.getvalue())
        readings = [Reading(prediction, model.manifest) for prediction in predictions]
        return JSONResponse(
            {
                "head": {"html": _part("table.html", "head", readings[0]), "csv": head},
                "rows": [
                    {"html": _part("table.html", "row", reading), "csv": line}
                    for reading, line in zip(readings, lines, strict=True)
                ],
                "notice": model.manifest.notice,
            }
        )

    return routes


def _read(desk: Desk, body: asked.Read) -> Reading:
    model, revision = desk.model(body.model), body.revision()
    # The stream answers even a text that has been struck out to the last word.
    [explanation] = raising(model.explain_each([revision.document], target=body.target))
    original = model.predict(body.document()) if revision.changes else None
    return Reading(explanation, model.manifest, revision.changes, original)


def _records(table: str) -> list[str]:
    """A CSV text cut into its records, so that the page can put them in the order of its table."""
    lines = io.StringIO(table).readlines()
    reader = csv.reader(lines)
    ends = [reader.line_num for _ in reader]
    return ["".join(lines[start:end]) for start, end in zip([0, *ends], ends, strict=False)]


def _whole(template: str, **values: object) -> HTMLResponse:
    return HTMLResponse(_TEMPLATES.get_template(template).render(values))


def _part(template: str, macro: str, *values: object) -> str:
    return str(getattr(_TEMPLATES.get_template(template).module, macro)(*values))

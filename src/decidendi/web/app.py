"""The routes, behind the guard."""

from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from decidendi.errors import DecidendiError
from decidendi.web import samples
from decidendi.web.api import api_routes
from decidendi.web.desk import Desk
from decidendi.web.guard import Access, Guard, refusal
from decidendi.web.page import page_routes


def create_app(desk: Desk, access: Access) -> FastAPI:
    app = FastAPI(
        title="decidendi",
        version=version("decidendi"),
        description="Predictions, the passages behind them, and similar decided cases.",
        # FastAPI's own reference pages load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        # Where an exporter is set up, its telemetry would hand over requests and their errors.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.add_middleware(Guard, access=access)
    app.include_router(api_routes(desk))
    app.include_router(page_routes(desk, access))
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    app.mount("/examples", StaticFiles(directory=samples.FOLDER))

    @app.exception_handler(DecidendiError)
    async def unusable(request: Request, error: DecidendiError) -> Response:
        return refusal(422, str(error))

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        """FastAPI's own answer would quote the case back."""
        fault = error.errors()[0]
        if fault["type"] == "json_invalid" or len(fault["loc"]) == 1:
            return refusal(422, "the body must be a JSON object, sent as Content-Type: application/json")
        return refusal(422, f"{'.'.join(map(str, fault['loc'][1:]))[:40]}: {fault['msg']}")

    @app.exception_handler(HTTPException)
    async def unanswered(request: Request, error: HTTPException) -> Response:
        return refusal(error.status_code, error.detail, dict(error.headers or {}))

    return app

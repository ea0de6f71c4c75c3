"""`GET /v1/export`: the owner's export as a download."""

import tempfile

from flask import Flask, Response, request, send_file

from corememory.access.audit import record
from corememory.api.auth import authenticate
from corememory.base.errors import CoreMemoryError, Forbidden, TooLarge
from corememory.storage.user_store import Services
from corememory.transfer.exporting.writing import write_export

FUNCTION_RESPONSE_BYTES = 32_000_000


def register(app: Flask, services: Services) -> None:
    @app.get("/v1/export")
    def export_archive() -> Response:
        call = authenticate(services, request)
        # Written whole before it is sent, so that a failure is an error and not a cut-off file.
        archive = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
        try:
            if not call.caller.is_owner:
                raise Forbidden("Only the owner can download an export.")
            write_export(call.space, archive)
            size = archive.tell()
            if services.triggers and size > FUNCTION_RESPONSE_BYTES:
                raise TooLarge(
                    "The export is over the 32 MB that a function can send. Use `corememory export`."
                )
        except Exception as error:
            archive.close()
            record(call, "export_archive", error.code if isinstance(error, CoreMemoryError) else "internal")
            raise
        record(call, "export_archive")
        archive.seek(0)
        name = f"corememory-{call.space.now():%Y-%m-%d}.zip"
        response = send_file(archive, "application/zip", as_attachment=True, download_name=name)
        # With no length it would be streamed, and a function streams only 10 MB.
        response.content_length = size
        response.headers["Cache-Control"] = "no-store"
        return response

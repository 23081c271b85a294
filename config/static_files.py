"""Serves static files under a folder that is named after their contents, so that browsers can keep them for good.

All the files share one version. A module's imports and a style sheet's URLs are relative, so they stay within it,
and no file has to be rewritten or collected.
"""

import re
from collections.abc import Awaitable, Callable
from functools import cache
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path
from typing import cast

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware, re_accepts_gzip
from django.utils.decorators import async_only_middleware

_Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

_DIGITS = 12
_FOR_GOOD = "max-age=31536000, public, immutable"


@cache
def version() -> str:
    """Returns a digest of every static file, as it was when this process first looked."""
    files = (
        (name, sha256(Path(storage.path(name)).read_bytes()).hexdigest())
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    )
    return sha256(repr(sorted(files)).encode()).hexdigest()[:_DIGITS]


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        """Returns a file's versioned address, or while debugging its plain one, which is read afresh."""
        return super().url(name if settings.DEBUG else f"{version()}/{name}")


@async_only_middleware
def versioned_files(get_response: _Handler) -> _Handler:
    """Has ServeStatic, which comes next, answer for a versioned address, and keeps the file compressed.

    A page from before an upgrade is given today's file, but not to keep.
    """
    address = re.compile(f"{settings.STATIC_URL}([0-9a-f]{{{_DIGITS}}})/(.+)")
    current, compress = version(), GZipMiddleware(get_response).process_response
    kept: dict[tuple[str, bool], HttpResponse] = {}

    async def serve(request: HttpRequest) -> HttpResponseBase:
        if not (asked := address.fullmatch(request.path_info)):
            return await get_response(request)
        request.path_info = f"{settings.STATIC_URL}{asked[2]}"
        if request.method != "GET":
            return await get_response(request)
        key = asked[2], bool(re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")))
        if key not in kept:
            found = await get_response(request)
            if not isinstance(found, FileResponse) or found.status_code != HTTPStatus.OK:
                return found
            # Django would compress each chunk of a stream by itself, and a browser may read only the first.
            whole = HttpResponse(b"".join([chunk async for chunk in found]), headers=found.headers)
            kept[key] = cast(HttpResponse, compress(request, whole))
        response = HttpResponse(kept[key].content, headers=kept[key].headers)
        if asked[1] == current:
            response["Cache-Control"] = _FOR_GOOD
        return response

    return serve

"""Serves static files with WhiteNoise, and compresses responses with Django.

WhiteNoise expects files that were compressed beforehand. These subclasses keep its conditional
and partial responses right when Django compresses them on the way out.
"""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers
from django.utils.http import parse_etags
from whitenoise.middleware import WhiteNoiseMiddleware

NEVER_COMPRESSED = {
    HTTPStatus.PARTIAL_CONTENT,
    HTTPStatus.NOT_MODIFIED,
    HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE,
}


class CompressionMiddleware(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: Any) -> HttpResponseBase:
        if response.status_code not in NEVER_COMPRESSED:
            return super().process_response(request, response)
        patch_vary_headers(response, ["Accept-Encoding"])
        return response  # type: ignore[no-any-return]


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> Any:
        """The ETag is always weak, since it stands for the file whether compressed or not."""
        etag, headers = f"W/{static_file.etag}", request.META
        if {"*", etag, static_file.etag} & {*parse_etags(headers.get("HTTP_IF_NONE_MATCH", ""))}:
            headers["HTTP_IF_NONE_MATCH"] = static_file.etag  # WhiteNoise compares exactly.
        if "HTTP_IF_RANGE" in headers:  # WhiteNoise would send a part of a file that has changed.
            headers.pop("HTTP_RANGE", None)
        response = WhiteNoiseMiddleware.serve(static_file, request)
        if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            size = int(response["Content-Range"].removeprefix("bytes */"))
            first, last = static_file.get_byte_range(headers["HTTP_RANGE"], size)
            if first == last:  # WhiteNoise refuses a range of one byte. The whole file will do.
                del headers["HTTP_RANGE"]
                response = WhiteNoiseMiddleware.serve(static_file, request)
        response["ETag"] = etag
        return response

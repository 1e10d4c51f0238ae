"""The base of the API's routes that answer with a file."""

from typing import Any

from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView


@method_decorator(never_cache, name="dispatch")
class DownloadView(APIView):
    permission_classes = [AllowAny]

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Ignore `Accept`, because the address decides the format. Errors are always JSON."""
        return super().perform_content_negotiation(request, force=True)

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from games.models import Match


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    try:
        Match.objects.exists()
    except DatabaseError:
        return HttpResponse("The database doesn't answer.\n", "text/plain", 503)
    return HttpResponse("ok\n", "text/plain")

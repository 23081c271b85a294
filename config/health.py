"""For a monitor or a load balancer: can this process reach all that it needs?"""

from http import HTTPStatus

from django.core.cache import cache
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis import RedisError

from games.battles.models import Battle


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    faults = []
    try:
        Battle.objects.exists()
    except DatabaseError:
        faults.append("The database does not answer.\n")
    try:
        cache.get("health")
    except RedisError:
        faults.append("Redis does not answer.\n")
    status = HTTPStatus.SERVICE_UNAVAILABLE if faults else HTTPStatus.OK
    return HttpResponse("".join(faults) or "ok\n", content_type="text/plain", status=status)

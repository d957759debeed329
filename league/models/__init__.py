
from league.models import ending  # noqa: F401 (registers its models)

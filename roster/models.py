from django.contrib.auth.models import AbstractUser


class Handler(AbstractUser):
    """A person with an account, who writes one or more characters."""

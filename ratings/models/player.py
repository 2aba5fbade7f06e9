from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import PermissionsMixin
from django.db import models


class Player(AbstractBaseUser, PermissionsMixin):
    """A verified key, a guest, or a member of staff with a password."""

    name = models.CharField(max_length=24, unique=True)
    pub = models.CharField("public key", max_length=64, unique=True, null=True, editable=False)
    simulated = models.BooleanField(default=False, help_text="Made by the demo command.")
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    joined = models.DateTimeField(auto_now_add=True)

    USERNAME_FIELD = "name"

    @property
    def verified(self) -> bool:
        return self.pub is not None

"""Users, their former names, API tokens and unsent mail, and invitations to the site."""

import re
import secrets
from collections.abc import Iterator
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Upper
from django.urls import reverse
from django.utils import timezone

from accounts.site_address import on_site

# ASCII only, so that no look-alike letter can pass for another player in [private=NAME].
validate_username = RegexValidator(
    r"\A[A-Za-z0-9_]([A-Za-z0-9_.-]*[A-Za-z0-9_])?\Z",
    "A username is made of the letters A to Z, digits and underscores, "
    "with dots or hyphens between them if you like.",
)
GUEST_NAME = re.compile("guest-[0-9a-f]{6}")


class Users(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)

    def called(self, name: str) -> "User | None":
        """The user who has this name, or who had it before a change."""
        present = self.filter(username__iexact=name).first()
        return present or self.filter(former_names__name__iexact=name).first()

    def matching(self, words: str) -> models.QuerySet["User"]:
        found = self.filter(models.Q(username__icontains=words) | models.Q(email__icontains=words))
        return found.order_by("-id")

    def create_user(self, username: str, email: str = "", password: str | None = None) -> "User":
        user = self.model(username=username, email=email.lower())
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, username: str, email: str = "", password: str | None = None) -> "User":
        user = self.create_user(username, email, password)
        user.make_admin()
        return user


class User(AbstractBaseUser):
    username = models.CharField(max_length=64, unique=True, validators=[validate_username])
    email = models.EmailField(blank=True, db_index=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    bio = models.TextField(max_length=1000, blank=True)
    date_joined = models.DateTimeField(default=timezone.now)
    is_staff = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    ban_reason = models.CharField(max_length=300, blank=True)
    times_banned = models.PositiveIntegerField(default=0)

    objects: ClassVar[Users] = Users()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        # Upper is what `iexact` compiles to, so this index also serves every look-up by name.
        constraints = [models.UniqueConstraint(Upper("username"), name="username_unique_ignoring_case")]

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    @property
    def is_guest(self) -> bool:
        """Whether the site made up the name, and the session is the only way in."""
        return not self.has_usable_password() and GUEST_NAME.fullmatch(self.username) is not None

    def edit_profile(self, bio: str, time_zone: str) -> None:
        # Only these columns are written, so that a ban made meanwhile stands.
        self.bio, self.time_zone = bio, time_zone
        self.save(update_fields=["bio", "time_zone"])

    def make_admin(self) -> None:
        self.is_staff = True
        self.save(update_fields=["is_staff"])

    def get_session_auth_hash(self) -> str:
        """Changes with each ban as with each password, so lifting a ban revives no session or link."""
        return f"{super().get_session_auth_hash()}:{self.times_banned}"

    def get_session_auth_fallback_hash(self) -> Iterator[str]:
        return (f"{digest}:{self.times_banned}" for digest in super().get_session_auth_fallback_hash())


class FormerName(models.Model):
    """A name that a user had. It still leads to them, and nobody else may take it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(Upper("name"), name="former_name_unique_ignoring_case")]


class Token(models.Model):
    """An API token. Only its digest is kept, and its last characters to tell it by."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]


class Letter(models.Model):
    """A mail about an account, until the courier has sent it or given it up."""

    user = models.ForeignKey(User, models.CASCADE)
    to = models.TextField()
    subject = models.TextField()
    body = models.TextField()
    due_at = models.DateTimeField(default=timezone.now)
    failures = models.IntegerField(default=0)

    class Meta:
        ordering = ["due_at"]


def new_invitation_key() -> str:
    return secrets.token_urlsafe(16)


class SiteInvitation(models.Model):
    """A link that lets people sign up, until an admin revokes it."""

    key = models.CharField(max_length=32, unique=True, default=new_invitation_key)
    note = models.CharField(max_length=100, blank=True)
    made_by = models.ForeignKey(User, models.CASCADE, related_name="site_invitations")
    created_at = models.DateTimeField(default=timezone.now)
    sign_ups = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-id"]

    def get_absolute_url(self) -> str:
        return on_site(reverse("accept_site_invitation", args=[self.key]))

"""A player and an admin, and clients signed in as each."""

import pytest
from django.test import Client


@pytest.fixture
def ash(django_user_model):
    return django_user_model.objects.create_user("Ash", "ash@example.org", "under the mat")


@pytest.fixture
def as_ash(ash):
    client = Client()
    client.force_login(ash)
    return client


@pytest.fixture
def as_admin(django_user_model):
    client = Client()
    client.force_login(django_user_model.objects.create_superuser("Root"))
    return client

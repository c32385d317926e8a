"""The routes of a campaign's world."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []

"""The addresses of pages, each built once, since a page of posts links to the same few many times."""

from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=4096)
def address_of(route: str, *arguments: int | str) -> str:
    return reverse(route, args=arguments)

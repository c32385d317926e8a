"""`{% url %}` for every template, remembering its answers. A thread's page asks some thirty times."""

from functools import lru_cache

from django import template
from django.template import defaulttags
from django.template.base import Parser, Token
from django.urls import reverse
from django.utils.html import escape

register = template.Library()


@lru_cache(maxsize=4096, typed=True)
def address(route: str, *arguments: object) -> str:
    return reverse(route, args=arguments)


class Address(defaulttags.URLNode):
    def render(self, context: template.Context) -> str:
        found = address(self.view_name.resolve(context), *(str(each.resolve(context)) for each in self.args))
        return escape(found) if context.autoescape else found


@register.tag
def url(parser: Parser, token: Token) -> template.Node:
    node = defaulttags.url(parser, token)
    return node if node.kwargs or node.asvar else Address(node.view_name, node.args, {}, None)

"""The manual, which anyone may read."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.rendering.manual import INDEX, manual_page, page_names


@require_safe
def manual(request: HttpRequest, manual_name: str = INDEX) -> HttpResponse:
    if manual_name not in page_names():
        raise Http404("The manual has no such page.")
    page = manual_page(manual_name)
    sections = [each for each in page.headings if each.level == 2]
    context = {"page": page, "sections": sections, "is_index": manual_name == INDEX}
    return render(request, "games/manual.html", context)

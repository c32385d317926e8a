"""Posts: reading, searching, writing and moderating them."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.events.forum import MAIN_TEXT
from engine.moves.composer import Understanding
from engine.refusal import Refusal
from games import models
from games.api.endpoint import PAGE_SIZE, After, Body, Endpoint, Shape, Text, idempotent, list_of
from games.reads import revisions, search
from games.reads.posts import SeenPost, one_post, seen, visible_posts
from games.writes import moderation, new_post, posts
from games.writes.preview import preview

THREADS = ["game", "ooc", "premise", "rules"]


class Die(Shape):
    sides = serializers.IntegerField()
    face = serializers.IntegerField()
    kept = serializers.BooleanField()


class Modifier(Shape):
    name = serializers.CharField()
    amount = serializers.IntegerField()


class Roll(Shape):
    total = serializers.IntegerField()
    notation = serializers.CharField()
    label = serializers.CharField(allow_blank=True)  # type: ignore[assignment]
    dice = Die(many=True)
    modifiers = Modifier(many=True)
    dropped = serializers.BooleanField(help_text="The post's text no longer asks for it.")


class Post(Shape):
    id = serializers.IntegerField()
    html = serializers.CharField(allow_blank=True)
    rolls = Roll(many=True)
    url = serializers.URLField()
    thread = serializers.ChoiceField(THREADS)
    author = serializers.CharField(allow_null=True)
    character = serializers.IntegerField(allow_null=True)
    turn = serializers.IntegerField()
    is_turn = serializers.BooleanField()
    chain_hash = serializers.CharField(allow_null=True, help_text="Of a turn post: see `turnpost verify`.")
    standing = serializers.ChoiceField(models.Post.Standing.values)
    undone_by = serializers.IntegerField(allow_null=True, help_text="The post of the retcon that undid it.")
    at = serializers.DateTimeField()
    edited_at = serializers.DateTimeField(allow_null=True)
    acts_in_turn = serializers.IntegerField(allow_null=True, help_text="The turn that its action waits for.")
    notice = serializers.CharField(required=False, allow_blank=True, help_text="What became of its action.")


class NewPost(Body):
    text = Text()
    character = serializers.IntegerField(
        required=False,
        allow_null=True,
        help_text="By default the caller's only one. Null is out of character.",
    )
    thread = serializers.ChoiceField(THREADS, default="game")
    to = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Whisper to these users or characters."
    )


class PostEdit(Body):
    text = Text()
    section = serializers.IntegerField(
        default=MAIN_TEXT, help_text="In a turn post, a character's id edits the narration of its action."
    )


class PostFilter(After):
    thread = serializers.ChoiceField(THREADS, default="game")
    character = serializers.IntegerField(required=False)
    turn = serializers.IntegerField(required=False)


class SearchQuery(After):
    q = Text()


class Preview(Shape):
    html = serializers.CharField(allow_blank=True)
    action = serializers.CharField(allow_blank=True)
    understood_as = serializers.CharField(allow_blank=True)
    odds = serializers.FloatField(allow_null=True)
    warnings = serializers.ListField(child=serializers.CharField())


class Revision(Shape):
    number = serializers.IntegerField()
    section = serializers.IntegerField()
    at = serializers.DateTimeField()
    html = serializers.CharField(allow_blank=True)


class Source(Shape):
    text = serializers.CharField(allow_blank=True)


class Complaint(Body):
    reason = serializers.CharField()


class PostsEndpoint(Endpoint):
    def shown(self, post: SeenPost) -> dict[str, Any]:
        row = post.row
        return {
            "id": post.id,
            "html": post.html,
            "rolls": post.rolls,
            "url": self.request.build_absolute_uri(row.get_absolute_url()),
            "thread": row.thread,
            "author": post.author or None,
            "character": row.character,
            "turn": row.turn,
            "is_turn": row.is_turn,
            "chain_hash": post.chain_hash,
            "standing": row.standing,
            "undone_by": row.undone_by,
            "at": row.at.isoformat(),
            "edited_at": post.edited_at and post.edited_at.isoformat(),
            "acts_in_turn": post.acts_in_turn,
        }

    def page(self, rows: QuerySet[models.Post], after: int) -> Response:
        found = seen(self.reader, rows.filter(seq__gt=after).order_by("seq"), PAGE_SIZE + 1)
        return self.listed([self.shown(post) for post in found])

    def written(self, posted: posts.Posted, status: int = 200) -> Response:
        return Response(self.shown(one_post(self.reader, posted.post)) | {"notice": posted.notice}, status)

    def new_post(self) -> new_post.NewPost:
        body = self.body(NewPost)
        return new_post.NewPost(
            body["text"], body["thread"], body.get("character", "own"), body.get("to", ())
        )


class Posts(PostsEndpoint):
    @extend_schema(operation_id="posts_list", parameters=[PostFilter], responses=list_of(Post))
    def get(self, request: Request, campaign_id: int) -> Response:
        """Oldest first, as the caller may see them."""
        query = self.query(PostFilter)
        after = query.pop("after")
        return self.page(visible_posts(self.reader, **query), after)

    @extend_schema(request=NewPost, responses={201: Post})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        return self.written(posts.write_post(self.user, campaign_id, self.new_post()), 201)


class OnePost(PostsEndpoint):
    @extend_schema(responses=Post)
    def get(self, request: Request, campaign_id: int, post_id: int) -> Response:
        return Response(self.shown(one_post(self.reader, post_id)))

    @extend_schema(request=PostEdit, responses=Post)
    def patch(self, request: Request, campaign_id: int, post_id: int) -> Response:
        body = self.body(PostEdit)
        return self.written(posts.edit_post(self.user, campaign_id, post_id, {body["section"]: body["text"]}))

    @extend_schema(responses={200: Post})
    def delete(self, request: Request, campaign_id: int, post_id: int) -> Response:
        """Withdraws the post and its action. A stub and its rolls stay."""
        return self.written(posts.withdraw_post(self.user, campaign_id, post_id))


class PreviewPost(PostsEndpoint):
    @extend_schema(request=NewPost, responses=Preview)
    def post(self, request: Request, campaign_id: int) -> Response:
        """Stores nothing and rolls nothing."""
        previewed = preview(self.user, self.reader, self.new_post())
        understood = previewed.understood or Understanding("")
        if understood.refusal:
            raise Refusal(understood.refusal)
        return Response(
            {
                "html": previewed.html,
                "action": previewed.action,
                "understood_as": understood.text,
                "odds": None if understood.odds is None else float(understood.odds),
                "warnings": understood.warnings,
            }
        )


class Search(PostsEndpoint):
    @extend_schema(parameters=[SearchQuery], responses=list_of(Post))
    def get(self, request: Request, campaign_id: int) -> Response:
        query = self.query(SearchQuery)
        return self.page(search.matching_posts(self.reader, query["q"]), query["after"])


class History(Endpoint):
    @extend_schema(responses=list_of(Revision))
    def get(self, request: Request, campaign_id: int, post_id: int) -> Response:
        versions = revisions.history(one_post(self.reader, post_id))
        return Response({"results": Revision(versions, many=True).data, "next": None})


class Quote(Endpoint):
    @extend_schema(responses=Source)
    def get(self, request: Request, campaign_id: int, post_id: int) -> Response:
        return Response({"text": revisions.quoted(one_post(self.reader, post_id))})


class AsWhom(Shape):
    member = serializers.CharField(
        default="", help_text="A member's own version. By default, the public one."
    )


class BBCode(Endpoint):
    @extend_schema(parameters=[AsWhom], responses=Source)
    def get(self, request: Request, campaign_id: int, post_id: int) -> Response:
        """A turn post, to paste into another forum."""
        return Response(
            {"text": revisions.bbcode(one_post(self.reader, post_id), self.query(AsWhom)["member"])}
        )


class Erase(PostsEndpoint):
    @extend_schema(request=None, responses=Post)
    @idempotent
    def post(self, request: Request, campaign_id: int, post_id: int) -> Response:
        """Deletes the text of every version for good."""
        moderation.erase_post(self.user, campaign_id, post_id)
        return self.written(posts.Posted(post_id))


class Report(Endpoint):
    @extend_schema(request=Complaint, responses={204: None})
    @idempotent
    def post(self, request: Request, campaign_id: int, post_id: int) -> Response:
        moderation.report_post(self.user, campaign_id, post_id, self.body(Complaint)["reason"])
        return Response(status=204)

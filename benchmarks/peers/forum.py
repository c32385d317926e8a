"""A django-machina topic and a signed-in user. Arguments: `fill` or `answer`, and the number of posts."""

import os
import sys
from itertools import cycle
from random import Random

import django
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from benchmarks.peers.answering import answer
from benchmarks.prose import sentences

choices = Random(0)


def fill(size):
    call_command("migrate", verbosity=0, skip_checks=True)
    Topic, Post = (apps.get_model("forum_conversation", name) for name in ("Topic", "Post"))
    users = [apps.get_model("auth.User").objects.create_user(f"player-{number}") for number in range(7)]
    for user in users:
        apps.get_model("forum_member.ForumProfile").objects.create(user=user)
    forum = apps.get_model("forum.Forum").objects.create(name="Games", type=0)
    topic = Topic.objects.create(forum=forum, poster=users[0], subject="The Outpost", type=0, status=0)
    Post.objects.bulk_create(
        Post(topic=topic, poster=user, subject=topic.subject, content=sentences(choices))
        for user, _ in zip(cycle(users), range(size))
    )
    topic.update_trackers()


def serve(size):
    topic = apps.get_model("forum_conversation.Topic").objects.get(posts_count=size)
    per_page = settings.MACHINA_TOPIC_POSTS_NUMBER_PER_PAGE
    route = [topic.forum.slug, topic.forum.pk, topic.slug, topic.pk]
    topic_url, reply_url = (
        reverse(f"forum_conversation:{name}", args=route) for name in ("topic", "post_create")
    )
    browser = Client()
    browser.force_login(topic.poster)

    def read(number):
        assert browser.get(topic_url, {"page": number}).content.count(b'class="post-content"') == per_page

    def reply():
        assert browser.post(reply_url, {"subject": "Re", "content": sentences(choices)}).status_code == 302
        browser.cookies.pop("messages", None)

    answer(first_page=lambda: read(1), last_page=lambda: read(size // per_page), reply=reply)


os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.peers.forum_settings"
django.setup()
{"fill": fill, "answer": serve}[sys.argv[1]](int(sys.argv[2]))

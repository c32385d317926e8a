"""API tokens."""

import pytest
from django.core.exceptions import ValidationError
from django.urls import path
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Token, User
from accounts.tokens import TokenAuthentication, issue_token, token_for_name, user_for_token

pytestmark = pytest.mark.django_db


class WhoAmI(APIView):
    authentication_classes = [TokenAuthentication]
    permission_classes = [IsAuthenticated]
    schema = AutoSchema()

    def get(self, request):
        return Response(request.user.username)


@pytest.fixture
def call(rf):
    return lambda header: WhoAmI.as_view()(rf.get("/", headers={"Authorization": header}))


def test_a_token_for_a_new_name_makes_a_user_with_no_password():
    user = user_for_token(token_for_name("A"))
    assert user.username == "A"
    assert not user.has_usable_password()


def test_earlier_tokens_keep_working(ash):
    keys = [token_for_name("Ash"), token_for_name("ash")]
    assert [user_for_token(key) for key in keys] == [ash, ash]


@pytest.mark.parametrize("name", ["", "Bo Peep", "Bo\n", "x" * 65])
def test_a_bad_name_gets_no_token(name):
    with pytest.raises(ValidationError):
        token_for_name(name)
    assert not User.objects.exists()


def test_a_caller_is_known_in_one_query(call, ash, django_assert_num_queries):
    key = issue_token(ash, "Bot")
    with django_assert_num_queries(1):
        assert call(f"Token {key}").data == "Ash"


@pytest.mark.parametrize(
    ("header", "advice"),
    [("Token nö", "unknown or was revoked"), ("Token", "Token YOUR_TOKEN"), ("Bearer x", "Token YOUR_TOKEN")],
)
def test_a_bad_header_gets_401_and_advice(call, header, advice):
    response = call(header)
    assert response.status_code == 401
    assert advice in response.data["detail"]


def test_a_token_is_shown_once_and_never_stored(as_ash, ash):
    response = as_ash.post("/accounts/tokens/", {"name": "Bot"})
    key = response.context["key"]
    assert key in response.text
    assert user_for_token(key) == ash
    assert key not in as_ash.get("/accounts/tokens/").text
    assert key not in str(Token.objects.values().get())


def test_only_its_owner_revokes_a_token(as_ash, as_admin, ash):
    key = issue_token(ash, "Bot")
    revoke = f"/accounts/tokens/{Token.objects.get().pk}/revoke/"
    assert as_admin.post(revoke).status_code == 404
    assert user_for_token(key) == ash
    as_ash.post(revoke)
    assert user_for_token(key) is None


def test_the_schema_says_how_to_send_a_token(settings):
    settings.REST_FRAMEWORK = {"DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema"}

    @extend_schema(responses=str)
    class Described(WhoAmI):
        pass

    schema = SchemaGenerator(patterns=[path("me/", Described.as_view())]).get_schema(public=True)
    assert schema["components"]["securitySchemes"]["token"]["name"] == "Authorization"

import sys

import httpx
from websockets.sync.client import connect

site, token, campaign, name = sys.argv[1:]
auth = {"Authorization": f"Token {token}"}
api = httpx.Client(base_url=f"{site}/api/v1/campaigns/{campaign}/", headers=auth, timeout=30)


def call(path, body=None, key=None):
    # A key makes a POST safe to send again, as after a restart.
    headers = {"Idempotency-Key": f"{campaign}/{key}"} if key else {}
    response = api.get(path) if body is None else api.post(path, json=body, headers=headers)
    if response.is_error:
        sys.exit(response.json()["detail"])
    return response.json()


def best_action(me):
    moves = [move for move in call(f"characters/{me}/moves/")["results"] if 0 < (move["odds"] or 0) < 1]
    if not moves:
        return "Keep watch"
    move = max(moves, key=lambda move: move["odds"])
    needed = move["schema"].get("required", [])
    arguments = {field: move["choices"][field][0]["value"] for field in needed}
    return call(f"characters/{me}/moves/", {"name": move["name"], "arguments": arguments})["text"]


me = call("characters/", {"name": name}, key="join")["id"]
with connect(f"{site.replace('http', 'ws', 1)}/ws/campaigns/{campaign}/", additional_headers=auth) as hints:
    # One hint comes on connecting, and one after each change. It only says that it is time to look.
    for _ in hints:
        state = call("state/now/")
        sheet = next(each for each in state["characters"] if each["id"] == me)
        if sheet["retired"] or any(each["name"] == "dead" for each in sheet["conditions"]):
            break
        can_act = not any(each["stops"] for each in sheet["conditions"])
        if can_act and me not in state["acted"] and call("")["phase"] == "open":
            print(call("posts/", {"text": f"[action]{best_action(me)}[/action]"})["notice"], flush=True)

api() { curl -sS -H "Authorization: Token $TOKEN" -H "Content-Type: application/json" "$SITE/api/v1/$1" ${2:+-d "$2"}; }
api campaigns/ '{"title": "Merit", "ruleset": "karma"}'                 # {"id": 2, "url": "...", "turn": 1, ...}
api campaigns/2/characters/ '{"name": "Ash"}'
api campaigns/2/posts/ '{"text": "Here goes. [action]Jump[/action] [[1d20]]"}'
api campaigns/2/turns/1/resolve/ '{"publish": true, "narration": "Splash."}'   # 202: a worker publishes it
api campaigns/2/state/                                                  # {"turn": 1, "karma": {...}, ...}

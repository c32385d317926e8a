import hmac, itertools, json
from hashlib import sha256


def face(seed, address, index, sides):
    texts = [address[name].encode() for name in ("actor", "cause", "purpose")]
    start = u64(1) + b"".join(u64(len(text)) + text for text in texts) + u64(index)
    for attempt in itertools.count():
        n = int.from_bytes(hmac.digest(seed, start + u64(attempt), "sha256"), "big")
        if n < 2**256 - 2**256 % sides:
            return n % sides + 1


def u64(n):
    return n.to_bytes(8, "big")


def salted(salt, text):
    return sha256(bytes.fromhex(salt) + text.encode()).hexdigest()


def check(lines):
    """Gives how many rolls match their seeds."""
    last, head, seeds, rolls = "", bytes(32), {}, 0
    for line in map(json.loads, lines):
        claimed = line.pop("check")
        plain = json.dumps(line, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        last = sha256((last + plain).encode()).hexdigest()[:16]
        assert last == claimed
        if "seq" in line:
            inner = line.get("inner") or salted(line["salt"], line["body"])
            head = sha256(head + u64(line["seq"]) + bytes.fromhex(inner)).digest()
            assert head.hex() == line["hash"]
        for words in line.get("prose", []):
            assert salted(words["salt"], words["text"]) in line["body"]
        event = json.loads(line["body"])["event"] if "body" in line else {}
        if "public_commitment" in event:
            seeds = {kind: bytes.fromhex(line.get(f"{kind}_seed", "")) for kind in ("public", "secret")}
            for kind, seed in seeds.items():
                assert not seed or sha256(seed).hexdigest() == event[f"{kind}_commitment"]
        if "address" in event and (seed := seeds["secret" if event.get("secret_seed") else "public"]):
            for index, die in enumerate(event["roll"]["dice"]):
                assert die["face"] == face(seed, event["address"], index, die["sides"])
            rolls += 1
    assert line["kind"] == "end" and line["head"] == head.hex()
    return rolls

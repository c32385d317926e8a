"""An OpenAPI schema as one line for each operation, so that two versions can be compared."""

import re


def surface_of(schema):
    """By method and route: what may be sent (`>`), what must be (`!`), and what is answered (`<`)."""

    def fields(shape, path="", seen=()):
        """Yields each field's path, and whether it is required."""
        if (name := shape.get("$ref", "").rpartition("/")[2]) and name not in seen:
            yield from fields(schema["components"]["schemas"][name], path, (*seen, name))
        for inner in (*shape.get("allOf", ()), shape.get("items"), shape.get("additionalProperties")):
            if isinstance(inner, dict):
                yield from fields(inner, path, seen)
        for key, inner in shape.get("properties", {}).items():
            yield path + key, key in shape.get("required", ())
            yield from fields(inner, f"{path}{key}.", seen)

    def body(part):
        return [each for kind in part.get("content", {}).values() for each in fields(kind["schema"])]

    def words(operation):
        query = [each for each in operation.get("parameters", ()) if each["in"] == "query"]
        sent = [(f"?{each['name']}", each.get("required")) for each in query]
        for name, is_required in sent + body(operation.get("requestBody", {})):
            yield f">{name}"
            if is_required:
                yield f"!{name}"
        for status, answer in operation["responses"].items():
            if status.startswith("2"):
                yield from (f"<{name}" for name, _ in body(answer))

    return {
        method.upper() + " " + re.sub(r"{\w+}", "N", route): set(words(operation))
        for route, methods in schema["paths"].items()
        for method, operation in methods.items()
    }

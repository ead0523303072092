"""GitHub's own description of its API, which holds the stand-in and its client to the real thing."""

import json
import re
from functools import cache
from urllib.parse import parse_qsl, urlsplit

from jsonschema import Draft4Validator

from tests.node.tools import node_modules

_BLANKS = {"string": "", "integer": 0, "number": 0, "boolean": False, "array": []}


@cache
def description():
    path = node_modules() / "@octokit" / "openapi" / "generated" / "api.github.com.json"
    return Description(json.loads(path.read_bytes()))


class Description:
    def __init__(self, document):
        self.document = document
        self._schemas = {}

    def example(self, name, **values):
        """An object of a named schema: `values`, and a blank for every other key that it must have."""
        return _fill(self._inline({"$ref": f"#/components/schemas/{name}"}), values)

    def request_faults(self, method, template, target, body):
        operation = self._operation(method, template)
        parameters = {item["name"]: item for item in map(self._inline, operation.get("parameters", []))}
        for name, value in parse_qsl(urlsplit(target).query):
            if name not in parameters:
                yield f"{method} {template} has no parameter {name}"
            else:
                yield from _faults(parameters[name]["schema"], int(value) if re.fullmatch(r"\d+", value) else value)
        if "requestBody" in operation:
            schema = self._inline(operation["requestBody"]["content"]["application/json"]["schema"])
            yield from _faults(schema | {"additionalProperties": False}, body)
        elif body is not None:
            yield f"{method} {template} takes no body"

    def reply_faults(self, method, template, status, body):
        reply = self._operation(method, template)["responses"].get(str(status))
        if reply is None:
            yield f"{method} {template} never answers {status}"
        elif status != 204:
            yield from _faults(self._inline(reply)["content"]["application/json"]["schema"], body)

    def _operation(self, method, template):
        return self.document["paths"][template][method.lower()]

    def _inline(self, node):
        """With references followed, and OpenAPI's `nullable` put as JSON Schema puts it."""
        if isinstance(node, list):
            return [self._inline(item) for item in node]
        if not isinstance(node, dict):
            return node
        if reference := node.get("$ref"):
            if reference not in self._schemas:
                _, _, group, name = reference.split("/")
                self._schemas[reference] = self._inline(self.document["components"][group][name])
            return self._schemas[reference]
        plain = {key: self._inline(value) for key, value in node.items() if key not in ("example", "examples")}
        if plain.get("nullable") is True:
            plain |= {"type": [plain["type"], "null"]} if "type" in plain else {}
            plain |= {"enum": [*plain["enum"], None]} if "enum" in plain else {}
        return plain


def _faults(schema, value):
    return (f"{error.json_path}: {error.message[:200]}" for error in Draft4Validator(schema).iter_errors(value))


def _fill(schema, given=None):
    if given is not None and not isinstance(given, dict):
        return given
    if given is None and schema.get("nullable"):
        return None
    if "enum" in schema:
        return schema["enum"][0]
    if "properties" not in schema:
        return _BLANKS[schema["type"]]
    given = given or {}
    return {key: _fill(schema["properties"][key], given.get(key)) for key in (*schema.get("required", ()), *given)}

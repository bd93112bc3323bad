"""Holds the exchanges on standard input to openapi.json, and it to them.

Every answer must be described, and every answer that an operation describes
must be among them. Those that any request may get need be there only once.
"""
import json
import re
import sys

from validate import inlined, validator_of

API = inlined({"$ref": "openapi.json"}, "")
ANYWHERE = {"408", "413", "431", "400", "503"}


def documents_in(kind, body):
    if kind == "application/json":
        return [json.loads(body)]
    if kind == "application/x-ndjson":
        return [json.loads(line) for line in body.splitlines()]
    if kind == "text/event-stream":
        return [json.loads(line) for line in re.findall("data: (.*)", body)]
    return [body]


def check(exchange):
    path = re.sub("[0-9a-f]{32}", "{id}", exchange["target"].split("?")[0])
    method, status = exchange["method"].lower(), str(exchange["status"])
    operation = API["paths"][path][method]
    if "requestBody" in operation and status not in {"408", "413", "431"}:
        asked = operation["requestBody"]["content"]["application/json"]
        is_valid = validator_of(asked["schema"]).is_valid(
            json.loads(exchange["request"]))
        assert is_valid == (status != "400"), exchange
    response = operation["responses"][status]
    for header in response.get("headers", {}):
        assert header.lower() in exchange["headers"], exchange
    kind = exchange["headers"]["content-type"].split(";")[0]
    content = response["content"][kind]
    validator = validator_of(content.get("x-each-line", content["schema"]))
    documents = documents_in(kind, exchange["body"])
    assert documents, exchange
    for document in documents:
        validator.validate(document)
    return place_of(path, method, status, kind)


def place_of(path, method, status, kind):
    return status if status in ANYWHERE else f"{method} {path} {status} {kind}"


seen = {check(json.loads(line)) for line in sys.stdin}
described = {place_of(path, method, status, kind)
             for path, operations in API["paths"].items()
             for method, operation in operations.items()
             for status, response in operation["responses"].items()
             for kind in response["content"]}
sys.exit(f"never seen: {described - seen}" if described - seen else 0)

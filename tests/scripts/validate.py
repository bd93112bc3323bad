"""Validates each line of standard input against the schema that is named."""
import json
import pathlib
import sys

import jsonschema

SCHEMAS = pathlib.Path(__file__).resolve().parents[2] / "schemas"


def inlined(node, file):
    """Resolves each $ref here, since validators differ in how they do."""
    if isinstance(node, list):
        return [inlined(item, file) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" not in node:
        return {key: inlined(value, file) for key, value in node.items()}
    other, _, pointer = node["$ref"].partition("#")
    target = json.loads((SCHEMAS / (other or file)).read_text())
    for step in pointer.split("/")[1:]:
        target = target[step]
    return inlined(target, other or file)


def validator_of(schema):
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


if __name__ == "__main__":
    validator = validator_of(inlined({"$ref": sys.argv[1]}, ""))
    lines = sys.stdin.readlines()
    for line in lines:
        validator.validate(json.loads(line))
    sys.exit(0 if lines else "there was nothing to validate")

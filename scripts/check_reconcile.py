"""Check a running reconciliation service against the schemas of the specification. It needs `jsonschema`.

    python scripts/check_reconcile.py SCHEMAS ADDRESS NAME

SCHEMAS is the folder 0.2/schemas of github.com/reconciliation-api/specs. ADDRESS is the one that
`coburst serve` prints for OpenRefine, and NAME is a name that it knows.
"""

import json
import sys
from pathlib import Path

import requests
from jsonschema import Draft7Validator
from referencing import Registry
from referencing.jsonschema import DRAFT7


def main(folder, address, name):
    schemas = {
        path.stem: json.loads(path.read_text(encoding="utf-8")) for path in Path(folder).glob("*.json")
    }
    registry = Registry().with_resources(
        (each["$id"], DRAFT7.create_resource(each)) for each in schemas.values()
    )

    def checked(kind, content):
        Draft7Validator(schemas[kind], registry=registry).validate(content)
        print("valid:", kind)
        return content

    def get(service, **params):
        return requests.get(service["service_url"] + service["service_path"], params, timeout=60).json()

    def post(field, content):
        return requests.post(address, {field: json.dumps(content)}, timeout=60).json()

    manifest = checked("manifest", requests.get(address, timeout=60).json())
    queries = checked(
        "reconciliation-query-batch", {"q": {"query": name, "type": "entity"}, "r": {"query": "?"}}
    )
    (best, *_) = checked("reconciliation-result-batch", post("queries", queries))["q"]["result"]
    for kind, plural, prefix in (
        ("entity", "entities", name),
        ("type", "types", "p"),
        ("property", "properties", "n"),
    ):
        checked(f"suggest-{plural}-response", get(manifest["suggest"][kind], prefix=prefix))
    proposed = get(manifest["extend"]["propose_properties"], type="entity")["properties"]
    extension = {"ids": [best["id"], "unknown"], "properties": [{"id": each["id"]} for each in proposed]}
    checked("data-extension-response", post("extend", checked("data-extension-query", extension)))


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 4 else sys.exit(__doc__)

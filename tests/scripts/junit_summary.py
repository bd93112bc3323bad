"""Counts the tests of a JUnit report, and fails if its own totals differ."""
import sys
from xml.etree import ElementTree

suite = ElementTree.parse(sys.argv[1]).getroot()[0]
assert suite.get("tests") == str(len(suite))
counts = []
for tag, total in (("failure", "failures"), ("error", "errors"),
                   ("skipped", "skipped")):
    found = suite.findall(f"testcase/{tag}")
    assert suite.get(total) == str(len(found))
    if found:
        counts.append(f"{len(found)} {tag}")
print(f"{len(suite)} tests: {', '.join(counts)}", end="")

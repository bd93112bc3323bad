"""run_examples.py PAGE: runs a page's `sh` and `console` blocks, in order.

A command of an `sh` block must succeed. One of a `console` block must print
the lines below it, in order, where "…" stands for anything; it is given what
follows their prompts as its input. With no lines below, it must succeed.
"""
import re
import subprocess
import sys


def run(command: str, typed: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(["bash", "-ec", command], input=typed, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def check(command: str, shown: list[str]) -> None:
    typed = re.findall(r"  > (.+\n)", "\n".join(shown) + "\n")
    result = run(command, "".join(typed))
    if result.returncode > (1 if shown else 0):
        sys.exit(f"{command}\ngave {result.returncode}:\n{result.stdout}")
    printed = iter(line.rstrip() for line in result.stdout.splitlines())
    for line in shown:
        pattern = ".*".join(map(re.escape, line.split("…")))
        if line != "…" and not any(re.fullmatch(pattern, each)
                                   for each in printed):
            sys.exit(f"{command}\ndid not print\n{line}\nin\n{result.stdout}")
    print(command)


with open(sys.argv[1], encoding="utf-8") as page:
    blocks = re.findall(r"^```(sh|console)\n(.*?)^```", page.read(),
                        re.S | re.M)
for kind, block in blocks:
    if kind == "sh":
        check(block, [])
        continue
    for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
        first, *rest = example.splitlines()
        check(first, rest)

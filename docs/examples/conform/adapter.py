import json
import sys

from my_game import play_round

for line in sys.stdin:
    case = json.loads(line)
    try:
        won = play_round(iter(case["cards"]), iter(case["actions"]))
        print(json.dumps({"net": won * case["stake"]}), flush=True)
    except Exception as error:
        print(json.dumps({"error": repr(error)}), flush=True)

"""A worker: it reads a line of JSON for each job, and answers with one."""
import json
import sys


def process(row):
    print("order", row["Order"], file=sys.stderr)  # standard error is the job's log
    quantity = int(row["Quantity"])
    return {"item": row["Item"], "boxes": (quantity + 11) // 12}


for line in sys.stdin.buffer:
    job = json.loads(line)
    try:
        answer = {"outcome": "succeeded", "result": process(json.loads(job["payload"]))}
    except (KeyError, ValueError) as error:  # another attempt would not help
        answer = {"outcome": "permanent", "error": repr(error)}
    except ConnectionError as error:  # the job waits, and uses no attempt
        answer = {"outcome": "unavailable", "error": repr(error)}
    print(json.dumps({"id": job["id"], **answer}), flush=True)

"""A worker for the job type order-row. It reads one job per line, and answers with one line."""
import json
import sys

for line in sys.stdin.buffer:
    job = json.loads(line)
    row = json.loads(job["payload"])
    result = {"booked": f'{row["Quantity"]} x {row["Material"]}'}  # your own work goes here
    print(json.dumps({"id": job["id"], "outcome": "succeeded", "result": result}), flush=True)

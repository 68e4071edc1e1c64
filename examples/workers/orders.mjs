// A worker: it reads a line of JSON for each job, and answers with one.
import { createInterface } from "node:readline";

async function handle(row) {
  console.error("order", row.Order); // standard error is the job's log
  if (!/^\d+$/.test(row.Quantity)) {
    return { outcome: "permanent", error: `the quantity ${row.Quantity} is no whole number` };
  }
  return { outcome: "succeeded", result: { item: row.Item, boxes: Math.ceil(row.Quantity / 12) } };
}

for await (const line of createInterface({ input: process.stdin })) {
  const job = JSON.parse(line);
  let answer;
  try {
    answer = await handle(JSON.parse(job.payload));
  } catch (error) {
    answer = { outcome: "failed", error: String(error) }; // the job is tried again
  }
  console.log(JSON.stringify({ id: job.id, ...answer }));
}

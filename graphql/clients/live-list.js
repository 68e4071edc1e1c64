const row = "fragment Row on Job { id state startedAt finishedAt }";
const first = `query ($queue: String) { jobs(filter: {queue: $queue}, order: OLDEST_FIRST, last: 100) { position nodes { ...Row } } } ${row}`;
const changes = `subscription ($queue: String, $after: Position) { events(queue: $queue, after: $after) { position job { ...Row } } } ${row}`;

// liveList yields a queue's latest jobs, by id, after every change. The client is that of graphql-ws or graphql-sse.
export async function* liveList(client, queue) {
  const jobs = new Map();
  const variables = { queue };
  for await (const { data, errors } of client.iterate({ query: first, variables })) {
    if (errors) throw new Error(errors[0].message);
    for (const job of data.jobs.nodes) jobs.set(job.id, job);
    variables.after = data.jobs.position;
  }
  yield jobs;
  for await (const { data, errors } of client.iterate({ query: changes, variables })) {
    if (errors) throw new Error(errors[0].message);
    const { position, job } = data.events;
    variables.after = position; // a reconnection goes on from here
    if (job) yield jobs.set(job.id, job);
  }
}

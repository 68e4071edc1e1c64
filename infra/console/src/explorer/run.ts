import { send } from "../api/client";

export interface Asked {
  query: string;
  variables: unknown;
  operationName?: string;
}

/** Gives the text of each answer: one, or for a subscription one per server-sent event. */
export async function* run(body: Asked, subscribes: boolean, signal: AbortSignal): AsyncGenerator<string> {
  const response = await send("graphql", {
    body,
    accept: subscribes ? "text/event-stream" : "application/json",
    signal,
  });
  if (!response.body || !response.headers.get("Content-Type")?.startsWith("text/event-stream")) {
    yield await response.text();
    return;
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.filter((line) => /^data:\s*\S/.test(line)).map((line) => line.slice("data:".length).trim());
  }
}

import {
  buildClientSchema,
  getIntrospectionQuery,
  GraphQLError,
  Kind,
  OperationTypeNode,
  parse,
  validate,
} from "graphql";
import type { GraphQLSchema, IntrospectionQuery } from "graphql";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { messageOf, request, type Operation } from "../api/client";
import { recall, remember } from "../store";
import { indent } from "../text/format";
import { counted, duration } from "../text/words";
import { Code } from "../ui/code";
import { Button, Card, Empty, Loading, Notice } from "../ui/layout";
import { Editor } from "./editor";
import "./explorer.css";
import { Reference } from "./reference";
import { run } from "./run";

const keptAnswers = 50;
const example = `query {
  stalls {
    cause
    queues
  }
  jobs(first: 3) {
    nodes {
      id
      queue
      state
    }
  }
}
`;

export async function loadSchema(signal: AbortSignal): Promise<GraphQLSchema> {
  const introspection: Operation<IntrospectionQuery, object> = { text: getIntrospectionQuery().trim() };
  return buildClientSchema(await request(introspection, {}, { signal }));
}

function analyse(schema: GraphQLSchema, text: string) {
  try {
    const document = parse(text);
    const operations = document.definitions.filter((d) => d.kind === Kind.OPERATION_DEFINITION);
    return { operations, fault: validate(schema, document)[0] };
  } catch (error) {
    return { operations: [], fault: error instanceof GraphQLError ? error : new GraphQLError(messageOf(error)) };
  }
}

function parseVariables(text: string): unknown {
  try {
    return JSON.parse(text.trim() || "{}");
  } catch (error) {
    throw new Error(`The variables are not JSON: ${messageOf(error)}`);
  }
}

export function Explorer({ schema }: { schema: GraphQLSchema }) {
  const [query, setQuery] = useState(recall("query") ?? example);
  const [variables, setVariables] = useState("");
  const [answers, setAnswers] = useState<string[]>([]);
  const [{ note, error }, setEnding] = useState<{ note?: string; error?: string }>({});
  const [running, setRunning] = useState<AbortController | null>(null);
  const caret = useRef(0);
  const { operations, fault } = useMemo(() => analyse(schema, query), [schema, query]);
  useEffect(() => remember("sessionStorage", "query", query), [query]);
  useEffect(() => () => running?.abort(), [running]);

  async function start() {
    const chosen = operations.findLast(({ loc }) => (loc?.start ?? 0) <= caret.current) ?? operations[0];
    const subscribes = chosen?.operation === OperationTypeNode.SUBSCRIPTION;
    const [controller, began] = [new AbortController(), performance.now()];
    setRunning(controller);
    setAnswers([]);
    setEnding({ note: subscribes ? "Listening" : undefined });
    try {
      const asked = { query, variables: parseVariables(variables), operationName: chosen?.name?.value };
      let received = 0;
      for await (const answer of run(asked, subscribes, controller.signal)) {
        setAnswers((earlier) => [indent(answer), ...earlier.slice(0, keptAnswers - 1)]);
        received++;
        setEnding({
          note: subscribes ? `${counted(received, "event")}, newest first` : duration(performance.now() - began),
        });
      }
    } catch (cause) {
      if (!controller.signal.aborted) setEnding({ error: messageOf(cause) });
    }
    setRunning(null);
  }

  return (
    <>
      <div
        class="halves explorer"
        onKeyDown={({ key, ctrlKey, metaKey }) => {
          if (key === "Enter" && (ctrlKey || metaKey) && !running) void start();
        }}
      >
        <Card
          title="Operation"
          actions={
            <Button
              kind="primary"
              icon={running ? "cancel" : "play"}
              onClick={() => (running ? running.abort() : void start())}
            >
              {running ? "Stop" : "Run"}
            </Button>
          }
        >
          <Editor
            schema={schema}
            text={query}
            onChange={(text, at) => {
              caret.current = at;
              setQuery(text);
            }}
          />
          <textarea
            class="variables"
            aria-label="Variables"
            placeholder="Variables, as JSON"
            spellcheck={false}
            value={variables}
            onInput={(event) => setVariables(event.currentTarget.value)}
          />
          <footer class={fault ? "fault" : "muted"}>
            {fault
              ? `Line ${fault.locations?.[0]?.line ?? 1}: ${fault.message}`
              : "Ctrl+Space completes. Ctrl+Enter runs."}
          </footer>
        </Card>
        <Card title="Answer" actions={note && <span class="muted">{note}</span>}>
          {error && (
            <div class="failure" role="alert">
              <Notice tone="bad" title={error} />
            </div>
          )}
          {answers.length > 0 && <Code text={answers.join("\n")} label="Answer" raw />}
          {answers.length === 0 &&
            !error &&
            (running ? <Loading /> : <Empty icon="play" title="Run an operation to see its answer" />)}
        </Card>
      </div>
      <Reference schema={schema} />
    </>
  );
}

import {
  buildClientSchema,
  getIntrospectionQuery,
  GraphQLError,
  Kind,
  OperationTypeNode,
  parse,
  validate,
} from "graphql";
import type { GraphQLSchema, IntrospectionQuery, OperationDefinitionNode } from "graphql";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { messageOf, request, type Operation } from "../api/client";
import { recall, remember } from "../store";
import { indent } from "../text/format";
import { counted, duration } from "../text/words";
import { Code } from "../ui/code";
import { Icon } from "../ui/icon";
import { Card, Empty, Loading, Notice } from "../ui/layout";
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

/** An operation without a name goes by its first field. */
function titleOf({ operation, name, selectionSet }: OperationDefinitionNode): string {
  const fields = selectionSet.selections.filter((selection) => selection.kind === Kind.FIELD);
  const first = fields[0]?.name.value ?? "";
  return `${operation} ${name?.value ?? (fields.length > 1 ? `${first}, …` : first)}`;
}

export function Explorer({ schema }: { schema: GraphQLSchema }) {
  const [query, setQuery] = useState(recall("query") ?? example);
  const [caret, setCaret] = useState(0);
  const [variables, setVariables] = useState("");
  const [answers, setAnswers] = useState<string[]>([]);
  const [{ note, error }, setEnding] = useState<{ note?: string; error?: string }>({});
  const [running, setRunning] = useState<OperationTypeNode | null>(null);
  const underWay = useRef<AbortController | null>(null);
  const { operations, fault } = useMemo(() => analyse(schema, query), [schema, query]);
  const chosen = operations.findLast(({ loc }) => (loc?.start ?? 0) <= caret) ?? operations[0];
  useLayoutEffect(() => () => underWay.current?.abort(), []);

  async function start() {
    if (underWay.current) return;
    const subscribes = chosen?.operation === OperationTypeNode.SUBSCRIPTION;
    const controller = new AbortController();
    const began = performance.now();
    underWay.current = controller;
    setRunning(chosen?.operation ?? OperationTypeNode.QUERY);
    setAnswers([]);
    setEnding({ note: subscribes ? "Listening" : undefined });
    let received = 0;
    const after = (ending: string) => (subscribes ? `${ending} after ${counted(received, "answer")}` : ending);
    try {
      const asked = { query, variables: parseVariables(variables), operationName: chosen?.name?.value };
      for await (const answer of run(asked, subscribes, controller.signal)) {
        setAnswers((earlier) => [indent(answer), ...earlier.slice(0, keptAnswers - 1)]);
        received++;
        if (subscribes) setEnding({ note: `Listening: ${counted(received, "answer")}, newest first` });
      }
      setEnding({ note: subscribes ? after("Ended") : duration(performance.now() - began) });
    } catch (cause) {
      setEnding(controller.signal.aborted ? { note: after("Stopped") } : { error: messageOf(cause) });
    }
    underWay.current = null;
    setRunning(null);
  }

  // To stop waiting for a mutation would not undo it.
  const stoppable = running !== null && running !== OperationTypeNode.MUTATION;
  const idleLabel = chosen ? `Run ${titleOf(chosen)}` : "Run";
  return (
    <>
      <div
        class="halves explorer"
        onKeyDown={({ key, ctrlKey, metaKey, repeat }) => {
          if (key === "Enter" && (ctrlKey || metaKey) && !repeat) void start();
        }}
      >
        <Card
          title="Operation"
          actions={
            <button
              type="button"
              class="primary"
              aria-disabled={running === OperationTypeNode.MUTATION}
              onKeyDown={(event) => {
                if (event.repeat && event.key === "Enter") event.preventDefault();
              }}
              onClick={({ detail: clicks }) => {
                if (clicks > 1) return;
                if (stoppable) underWay.current?.abort();
                else void start();
              }}
            >
              <Icon name={stoppable ? "cancel" : "play"} />
              <span>{stoppable ? "Stop" : running ? "Running…" : idleLabel}</span>
            </button>
          }
        >
          <Editor
            schema={schema}
            initial={query}
            onChange={(text, at) => {
              remember("sessionStorage", "query", text);
              setQuery(text);
              setCaret(at);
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
              : "Ctrl+Space completes. Ctrl+Enter runs the operation at the cursor."}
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

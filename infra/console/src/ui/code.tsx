import { useMemo } from "preact/hooks";
import { compare, type Line } from "../text/compare";
import { colour, indent, syntaxOf } from "../text/format";
import { counted } from "../text/words";
import { Empty } from "./layout";

export function Code({ text, label, raw }: { text: string; label: string; raw?: boolean }) {
  const tokens = useMemo(
    () =>
      colour(raw ? text : indent(text), syntaxOf(text)).map((token) =>
        token.kind ? <span class={`token-${token.kind}`}>{token.text}</span> : token.text,
      ),
    [text, raw],
  );
  return (
    <pre class="code" tabIndex={0} role="group" aria-label={label}>
      {tokens}
    </pre>
  );
}

function Side({ line, mark }: { line?: Line; mark?: "del" | "ins" }) {
  const Mark = mark ?? "span";
  return (
    <>
      <td class="line-number">{line?.number}</td>
      <td class={line && mark}>{line && <Mark>{line.text}</Mark>}</td>
    </>
  );
}

/** Two texts with their differences marked. Documents are indented first, unless they are to stay raw. */
export function SideBySide(props: { before: string; after: string; titles: [string, string]; raw?: boolean }) {
  const { before, after, raw } = props;
  const rows = useMemo(
    () => (raw ? compare(before, after) : compare(indent(before), indent(after))),
    [before, after, raw],
  );
  if (!rows) return <Empty title="These versions differ too much to be lined up">Look at each by itself.</Empty>;
  if (rows.every((row) => "skipped" in row)) return <Empty title="These versions differ in layout at most" />;
  return (
    <div class="code flush" tabIndex={0} role="group" aria-label="Differences">
      <table class="sides">
        <thead>
          <tr>
            {props.titles.map((title) => (
              <>
                <td class="line-number" />
                <th scope="col">{title}</th>
              </>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, i) => (
            <tr key={i}>
              {"skipped" in row ? (
                <td colSpan={4} class="skipped">
                  {counted(row.skipped, "unchanged line")}
                </td>
              ) : (
                <>
                  <Side line={row.left} mark={row.changed ? "del" : undefined} />
                  <Side line={row.right} mark={row.changed ? "ins" : undefined} />
                </>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

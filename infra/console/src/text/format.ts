// Indents and colours JSON and XML. It only moves white space between tokens, so a long number, a
// repeated key or a broken document is shown as it was sent.

export type Syntax = "json" | "xml" | "text";

export interface Token {
  text: string;
  kind?: "name" | "string" | "number" | "comment";
}

const maxIndent = 40;
const maxColouredLength = 100_000;

// A token that is never closed runs to the end, so no text is scanned twice.
const jsonToken = /"(?:[^"\\]|\\[^]?)*(?:"|$)|[{}[\],:]|\s+|[^\s"{}[\],:]+/g;
const xmlToken = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<(?:"[^"]*"?|'[^']*'?|[^"'>])*>?|[^<]+/g;

export function syntaxOf(text: string): Syntax {
  const start = text.trimStart();
  if (/^<[?!\p{L}_]/u.test(start)) return "xml";
  if (!/^[{[]/.test(start)) return "text";
  try {
    JSON.parse(start);
    return "json";
  } catch {
    return "text";
  }
}

const newLine = (depth: number) => "\n" + "  ".repeat(Math.max(0, Math.min(depth, maxIndent)));

function indentJSON(text: string): string {
  const tokens = (text.match(jsonToken) ?? []).filter((token) => token.trim());
  const opens = (token?: string) => token === "{" || token === "[";
  const closes = (token?: string) => token === "}" || token === "]";
  let depth = 0;
  const parts = tokens.map((token, i) => {
    if (opens(token)) return closes(tokens[i + 1]) ? token : token + newLine(++depth);
    if (closes(token)) return opens(tokens[i - 1]) ? token : newLine(--depth) + token;
    return token === "," ? token + newLine(depth) : token === ":" ? ": " : token;
  });
  return parts.join("");
}

function indentXML(text: string): string {
  const kindOf = (token = "") => {
    if (!token.startsWith("<") || token.startsWith("<![CDATA[")) return "text";
    return token.startsWith("</") ? "close" : /^<[?!]/.test(token) || token.endsWith("/>") ? "single" : "open";
  };
  const all = text.match(xmlToken) ?? [];
  const isLayout = (token: string, i: number) =>
    !token.trim() && !(kindOf(all[i - 1]) === "open" && kindOf(all[i + 1]) === "close");
  const tokens = all.filter((token, i) => !isLayout(token, i));
  let depth = 0;
  const parts = tokens.map((token, i) => {
    const [kind, before] = [kindOf(token), kindOf(tokens[i - 1])];
    if (kind === "close") depth--;
    const joins = kind === "text" || before === "text" || (kind === "close" && before === "open");
    const part = joins ? token : newLine(depth) + token;
    if (kind === "open") depth++;
    return part;
  });
  return parts.join("");
}

export function indent(text: string): string {
  const syntax = syntaxOf(text);
  return syntax === "json" ? indentJSON(text) : syntax === "xml" ? indentXML(text) : text;
}

/** Cuts a text into tokens, which together are the text again. */
export function colour(text: string, syntax: Syntax): Token[] {
  if (syntax === "text" || text.length > maxColouredLength) return [{ text }];
  const tokens = text.match(syntax === "json" ? jsonToken : xmlToken) ?? [];
  return tokens.map((token, i): Token => {
    if (syntax === "xml") {
      return { text: token, kind: /^<(\?|!--)/.test(token) ? "comment" : /^<[^!]/.test(token) ? "name" : undefined };
    }
    if (token.startsWith('"')) return { text: token, kind: tokens[i + 1] === ":" ? "name" : "string" };
    return { text: token, kind: /^[-\w]/.test(token) ? "number" : undefined };
  });
}

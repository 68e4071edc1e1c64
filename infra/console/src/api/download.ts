// Files of the API, saved by script: a plain link would not carry the token.
import { fetchContent } from "./client";

// No failure that the node states is longer.
const lastLineBytes = 8192;

export function save(content: Blob, name: string): void {
  // Without its own type, a file cannot be opened as a page of this origin.
  const address = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

async function fetchFile(path: string): Promise<{ content: Blob; name: string }> {
  const response = await fetchContent(path.replace(/^\//, ""));
  const disposition = response.headers.get("Content-Disposition") ?? "";
  const encoded = /filename\*=UTF-8''([^;]+)/i.exec(disposition)?.[1];
  const name = encoded ? decodeURIComponent(encoded) : (/filename="([^"]+)/.exec(disposition)?.[1] ?? "download");
  const content = await response.blob().catch(() => {
    throw new Error(
      `The download of ${name} broke off, and nothing was saved. Either the connection was lost, or the node could not read the rest; its log then has the cause.`,
    );
  });
  return { content, name };
}

export async function download(path: string): Promise<void> {
  const { content, name } = await fetchFile(path);
  save(content, name);
}

/** Saves an audit bundle, unless its last line is the node's reason for giving up instead of the signature. */
export async function downloadBundle(path: string, related: boolean): Promise<void> {
  const { content, name } = await fetchFile(`${path}&related=${String(related)}&checks_end=true`);
  const last = (await content.slice(-lastLineBytes).text()).trimEnd().split("\n").at(-1) ?? "";
  if (last.startsWith('{"signature":')) {
    save(content, name);
    return;
  }
  const cause = last.startsWith('{"failure":')
    ? (JSON.parse(last) as { failure: string }).failure
    : "it has no signature";
  throw new Error(`The bundle is incomplete, and was not saved: ${cause}`);
}

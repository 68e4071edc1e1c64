import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { button, region, sees } from "./browser";
import { Cluster, stop, until } from "./cluster";
import { scenesOn } from "./scene";

const cluster = new Cluster();
const scene = scenesOn(cluster);

async function openEditor(page: Page, text: string) {
  await page.getByRole("link", { name: "API explorer" }).click();
  const editor = page.getByRole("textbox", { name: "Operation" });
  await editor.press("Control+a");
  await page.keyboard.insertText(text);
  const holds = (lines: string[]) =>
    until(`the editor to hold ${lines.join("\n")}`, async () => {
      return (await editor.locator(".cm-line").allTextContents()).join("\n") === lines.join("\n");
    });
  await holds(text.split("\n"));
  return { editor, holds };
}

scene("the editor loads on demand, with its licences, marks a fault, and lets the keyboard leave", async (page) => {
  const hasEditor = () =>
    page.evaluate(() => performance.getEntriesByType("resource").some(({ name }) => /explorer-.*\.js$/.test(name)));
  assert.equal(await hasEditor(), false);
  const { editor } = await openEditor(page, "{ nonsense }");
  assert.equal(await hasEditor(), true);
  await editor.locator(".cm-lintRange-error").first().waitFor();
  await editor.press("Tab");
  await page.locator(".variables:focus").waitFor();
  const licences = await (await fetch(`${cluster.url}/assets/licenses.txt`)).text();
  for (const name of ["@codemirror/view", "cm6-graphql", "oauth4webapi"]) assert.ok(licences.includes(name), name);
});

scene("undo works after Enter", async (page) => {
  const { editor, holds } = await openEditor(page, "{ viewer {");
  await editor.press("Home");
  await editor.press("End");
  await editor.press("Enter");
  await editor.locator(".cm-line").nth(1).waitFor();
  await editor.press("Control+z");
  await holds(["{ viewer {"]);
});

scene("completing inside a word replaces the whole word", async (page) => {
  const { editor, holds } = await openEditor(page, "{ viewer { roxx } }");
  for (let step = 0; step < "xx } }".length; step++) await editor.press("ArrowLeft");
  await editor.press("Control+Space");
  await page.getByRole("option", { name: "role" }).click();
  await holds(["{ viewer { role } }"]);
  await editor.press("Control+Enter");
  await sees(region(page, "Answer"), '"operator"');
  await holds(["{ viewer { role } }"]);
});

scene("a variable is completed with one dollar sign", async (page) => {
  const { editor, holds } = await openEditor(page, "query($which: ID!) { job(id: $wh) { id } }");
  for (let step = 0; step < ") { id } }".length; step++) await editor.press("ArrowLeft");
  await editor.press("Control+Space");
  await page.getByRole("option", { name: "which" }).click();
  await holds(["query($which: ID!) { job(id: $which) { id } }"]);
});

scene("Run names the operation at the cursor, and runs that one", async (page) => {
  const { editor } = await openEditor(page, "query Who { viewer { name } }\nquery What { jobTypes }");
  await button(page, "Run query What").click();
  await sees(region(page, "Answer"), "to-mes");
  await editor.press("Control+Home");
  await button(page, "Run query Who").click();
  await sees(region(page, "Answer"), "the-operator");
});

scene("a double click runs a mutation once, however quick its answer", async (page) => {
  await openEditor(page, 'mutation Again { runSchedule(name: "stocktaking") { __typename } }');
  let sent = 0;
  page.on("request", (request) => (sent += Number(request.postData()?.includes("Again") ?? false)));
  const run = button(page, "Run mutation Again");
  await run.click();
  await sees(region(page, "Answer"), "__typename");
  await run.waitFor();
  await run.hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await run.dblclick();
  await sees(region(page, "Answer"), "__typename");
  await run.waitFor();
  assert.equal(sent, 2, "two double clicks");
});

// It stops the node, so it comes last.
scene("Listening ends with the subscription, whoever ends it", async (page) => {
  await openEditor(page, 'subscription { events(queue: "followed") { type } }');
  const [answer, run] = [region(page, "Answer"), button(page, "Run subscription events")];
  await run.click();
  await sees(answer, "Listening");
  await button(page, "Stop").click();
  await sees(answer, "Stopped after 0 answers");
  await run.click();
  await sees(answer, "Listening");
  await stop(cluster.node("front"));
  await run.waitFor();
  assert.doesNotMatch(await answer.innerText(), /Listening/);
});

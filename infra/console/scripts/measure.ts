// Times the pages of a node that runs without tokens, such as the demo: from a new window until all has loaded.
import { launch, visit } from "../test/browser";

const url = process.argv[2] ?? "http://127.0.0.1:8080";
const addresses = [
  "",
  "flows",
  "jobs",
  "jobs?states=FAILED",
  "jobs?queuePrefix=DEMO-0001",
  "jobs?search=no+such+text",
  "queues",
  "queue?name=PUMP-4711",
];

const browser = await launch();
for (const address of addresses) {
  const { page } = await visit(browser, `${url}/#/${address}`);
  await page.locator("main h1").waitFor();
  await page.locator(".loading").last().waitFor({ state: "detached" });
  const ms = await page.evaluate(() => performance.now());
  const failure = await page.locator(".failure").allInnerTexts();
  console.log(`${ms.toFixed(0).padStart(6)} ms  #/${address}`, ...failure);
  await page.close();
}
await browser.close();

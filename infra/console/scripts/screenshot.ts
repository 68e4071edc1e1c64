// Takes the picture for the README, of the demo.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { launch, visit } from "../test/browser";
import { program, start, stop } from "../test/cluster";

// The charts then show five minutes of the trickle, without the burst at the demo's start.
const trickleMs = 310_000;

const folder = await mkdtemp(join(tmpdir(), "jobledger-screenshot-"));
const demo = await start(await program(folder), ["demo", "--jobs", "2000", "--listen", "127.0.0.1:0"]);
try {
  await sleep(trickleMs);
  const browser = await launch();
  const { page } = await visit(browser, demo.url, { viewport: { width: 1280, height: 740 }, deviceScaleFactor: 1.5 });
  await page.getByRole("link", { name: "PUMP-4711" }).waitFor();
  await page.locator(".chart .line").first().waitFor({ state: "attached" });
  await page.screenshot({ path: fileURLToPath(new URL("../../../docs/operators/console.png", import.meta.url)) });
  await browser.close();
} finally {
  await stop(demo);
  await rm(folder, { recursive: true });
}

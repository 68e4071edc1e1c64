// Takes the picture for the README, of the demo's flows.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { launch, region, sees, visit } from "../test/browser";
import { program, start, stop } from "../test/cluster";

const view = { viewport: { width: 1400, height: 766 }, deviceScaleFactor: 1.5 };

const folder = await mkdtemp(join(tmpdir(), "jobledger-screenshot-"));
const demo = await start(await program(folder), ["demo", "--jobs", "200", "--listen", "127.0.0.1:0"]);
try {
  const browser = await launch();
  const { page } = await visit(browser, `${demo.url}/#/flows`, view);
  // The demo ends its run by blocking a material. After that, messages trickle through the example's flow.
  await sees(region(page, "Needs attention"), "1 failed job");
  await page.getByRole("link", { name: /^sap: \d{2,} received/ }).waitFor();
  await page.screenshot({ path: fileURLToPath(new URL("../../../docs/operators/console.png", import.meta.url)) });
  await browser.close();
} finally {
  await stop(demo);
  await rm(folder, { recursive: true });
}

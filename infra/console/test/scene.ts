// A test file's cluster and browser, and the tests that use them.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { launch, signIn, skip, visit } from "./browser";
import type { Cluster } from "./cluster";

interface Visitor extends BrowserContextOptions {
  role?: keyof Cluster["tokens"] | null;
}

/** Opens the cluster and a browser for a file's tests, and returns the function that declares one. */
export function scenesOn(cluster: Cluster) {
  let browser: Browser | undefined;

  before(async () => {
    if (skip) return;
    browser = await launch();
    await cluster.open();
  });

  after(async () => {
    await browser?.close();
    await cluster.close();
  });

  return function scene(
    name: string,
    play: (page: Page) => Promise<void>,
    { role = "operator", ...options }: Visitor = {},
  ) {
    test(name, { skip }, async (t) => {
      assert.ok(browser);
      const { page, faults } = await visit(browser, cluster.url, options);
      try {
        if (role) {
          await signIn(page, cluster.tokens[role]);
          await page.getByRole("heading", { name: "Overview" }).waitFor();
        }
        await play(page);
        assert.deepEqual(faults, []);
      } catch (error) {
        t.diagnostic(`${page.url()} shows:\n${await page.locator("body").innerText()}`);
        throw error;
      } finally {
        await page.close();
      }
    });
  };
}

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type Browser, type BrowserContextOptions, type Locator, type Page } from "playwright-core";
import { patienceMs } from "./cluster";

const executablePath =
  process.env.JOBLEDGER_TEST_CHROMIUM ??
  ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path));

/** Why browser tests are skipped. In CI they fail instead. */
export const skip =
  !executablePath && process.env.CI !== "true" && "Chromium is neither on PATH nor named by JOBLEDGER_TEST_CHROMIUM";

export function launch(): Promise<Browser> {
  assert.ok(executablePath, "Chromium is neither on PATH nor named by JOBLEDGER_TEST_CHROMIUM");
  const quiet = ["gpu", "quic", "background-networking", "component-update", "sync"].map((what) => `--disable-${what}`);
  return chromium.launch({ executablePath, args: ["--no-first-run", ...quiet] });
}

export interface Visit {
  page: Page;
  /** Script errors, breaches of the Content-Security-Policy, alerts and requests to other origins. */
  faults: string[];
}

export async function visit(browser: Browser, url: string, options: BrowserContextOptions = {}): Promise<Visit> {
  const page = await browser.newPage({ viewport: { width: 1360, height: 900 }, ...options });
  page.setDefaultTimeout(patienceMs / 2);
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error" && !message.text().startsWith("Failed to load resource"))
      faults.push(message.text());
  });
  page.on("dialog", (alert) => {
    faults.push(`alert: ${alert.message()}`);
    void alert.dismiss();
  });
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) faults.push(`request to ${request.url()}`);
  });
  await page.goto(url);
  return { page, faults };
}

export async function signIn(page: Page, token: string): Promise<void> {
  await page.getByLabel("Token").fill(token);
  await page.keyboard.press("Enter");
}

type Scope = Page | Locator;

export const button = (scope: Scope, name: string) => scope.getByRole("button", { name, exact: true });
export const row = (scope: Scope, hasText: string | RegExp) => scope.getByRole("row").filter({ hasText });
export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const sees = (scope: Scope, text: string | RegExp) => scope.getByText(text).first().waitFor();

/** Answers the open dialog, and waits until it has done its work. */
export async function agree(page: Page, verb: string, reason?: string): Promise<void> {
  const dialog = page.getByRole("dialog");
  if (reason) await dialog.getByLabel("Reason").fill(reason);
  await button(dialog, verb).click();
  await dialog.waitFor({ state: "detached" });
}

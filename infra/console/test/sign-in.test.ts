// Signing in at a real provider, through a proxy with a path of its own, and the ways in which a session ends.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { Browser, Page } from "playwright-core";
import { agree, button, launch, region, sees, signIn, skip } from "./browser";
import { patienceMs, until } from "./cluster";
import { ClusterWithProvider } from "./provider";

const cluster = new ClusterWithProvider();
const shortSeconds = 10;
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

/** Unlike a scene, it may open several tabs and visit the provider. */
function inBrowser(name: string, play: (page: Page, newTab: (at?: string) => Promise<Page>) => Promise<void>) {
  test(name, { skip }, async (t) => {
    assert.ok(browser);
    cluster.terms = { tokenSeconds: 3600, renewable: false, away: false };
    const context = await browser.newContext({ viewport: { width: 1360, height: 900 } });
    context.setDefaultTimeout(patienceMs / 2);
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => {
      if (message.type() === "error" && !message.text().startsWith("Failed to load")) faults.push(message.text());
    });
    const newTab = async (at = cluster.proxied) => {
      const page = await context.newPage();
      await page.goto(at);
      return page;
    };
    try {
      await play(await newTab(), newTab);
      assert.deepEqual(faults, []);
    } catch (error) {
      for (const page of context.pages()) t.diagnostic(`${page.url()} shows:\n${await page.innerText("body")}`);
      throw error;
    } finally {
      await context.close();
    }
  });
}

const atProvider = (page: Page) => button(page, "Sign in with localhost");
const editor = (page: Page) => page.getByRole("textbox", { name: "Operation" });
const stored = (page: Page) => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
const show = (page: Page, address: string) => page.goto(`${cluster.proxied}#/${address}`);

async function logIn(page: Page, user: string): Promise<void> {
  await page.getByLabel("User").fill(user);
  await button(page, "Log in").click();
}

async function enter(page: Page, user: string): Promise<void> {
  await atProvider(page).click();
  await logIn(page, user);
  await sees(page, `oidc:${user}`);
}

async function paste(page: Page, token: string): Promise<void> {
  await signIn(page, token);
  await button(page, "Sign out").waitFor();
}

/** Leaves a query, variables and an answer in the explorer, with a subscription that runs. */
async function explore(page: Page): Promise<void> {
  await cluster.submit("to-mes", "private", "1");
  await show(page, "explorer");
  await page.getByLabel("Variables").fill('{"private": 1}');
  await editor(page).press("Control+a");
  await page.keyboard.insertText('subscription { events(queue: "private", after: "0") { type } }');
  await button(page, "Run subscription events").click();
  await sees(region(page, "Answer"), "JobCreated");
}

async function hasNothingLeft(page: Page): Promise<void> {
  await page.getByLabel("Token").waitFor();
  assert.doesNotMatch(await stored(page), /private|token/i);
  assert.doesNotMatch(await page.content(), /private|JobCreated/);
  await paste(page, cluster.tokens.viewer);
  await show(page, "explorer");
  await sees(editor(page), "stalls");
  assert.equal(await page.getByLabel("Variables").inputValue(), "");
  await sees(page, "Run an operation to see its answer");
}

/** Signs ann in with tokens that are short, but renewed until `expire`. */
async function enterBriefly(page: Page): Promise<void> {
  cluster.terms = { tokenSeconds: shortSeconds, renewable: true, away: false };
  await enter(page, "ann-operator");
}

async function expire(page: Page): Promise<void> {
  cluster.terms.renewable = false;
  await sees(page.locator(".door"), "The token expired at");
  cluster.terms.tokenSeconds = 3600;
}

async function openEdit(page: Page, id: string): Promise<void> {
  await show(page, `job?id=${id}`);
  await button(page, "Edit").click();
  await page.getByRole("dialog").locator("textarea").first().fill('"mended by ann"');
}

inBrowser("a user signs in at the provider, lands on the page asked for, and acts in their own name", async (page) => {
  const id = await cluster.block("signed");
  await show(page, `job?id=${id}`);
  await enter(page, "ann-operator");
  assert.equal(page.url(), `${cluster.proxied}#/job?id=${id}`);
  await page.reload();
  await button(page, "Restart").click();
  await agree(page, "Restart 1 job");
  await sees(region(page, "Timeline"), "oidc:ann-operator");
});

inBrowser("a provider's refusal, its absence and a user without a role are explained", async (page) => {
  cluster.terms.away = true;
  await atProvider(page).click();
  await sees(page, "answered with status 503");
  cluster.terms.away = false;
  await atProvider(page).click();
  await logIn(page, "banned");
  await sees(page, "refused the sign-in (access_denied): <b>the account is locked</b>");
  await atProvider(page).click();
  await logIn(page, "guest");
  await sees(page, 'gives "oidc:guest" no role');
  await enter(page, "bob-viewer");
});

inBrowser("an answer with another state or nonce signs nobody in", async (page) => {
  for (const [name, complaint] of [
    ["state", "belongs to no sign-in that was begun in this tab"],
    ["nonce", '"nonce" claim'],
  ] as const) {
    await page.context().clearCookies();
    const asked = page.waitForRequest(`${cluster.issuer}/auth?*`);
    await atProvider(page).click();
    const address = new URL((await asked).url());
    await page.getByLabel("User").waitFor();
    address.searchParams.set(name, "another");
    await page.goto(address.href);
    await logIn(page, "ann-operator");
    await sees(page, complaint);
    assert.equal(page.url(), cluster.proxied);
    assert.doesNotMatch(await stored(page), /token|attempt/i);
  }
});

inBrowser("an expired token is renewed unseen, also after an outage, and signing out revokes that", async (page) => {
  const { renewals, revocations } = cluster.seen;
  await enterBriefly(page);
  await until("a renewal", () => cluster.seen.renewals > renewals);
  cluster.terms.away = true;
  await sees(page, "could not be renewed");
  cluster.terms = { tokenSeconds: 3600, renewable: true, away: false };
  await page.getByText("could not be renewed").first().waitFor({ state: "detached" });
  assert.equal(cluster.seen.revocations, revocations, "a refresh token was used twice");
  await button(page, "Sign out").click();
  await until("the revocation", () => cluster.seen.revocations > revocations);
  await enter(page, "bob-viewer"); // the provider still knows ann, and must ask all the same
});

inBrowser("without a refresh token, an expiry asks again and returns to the page", async (page) => {
  cluster.terms.tokenSeconds = shortSeconds;
  await show(page, "resources");
  await enter(page, "ann-operator");
  await expire(page);
  await atProvider(page).click();
  await page.getByRole("heading", { name: "Resources", level: 1 }).waitFor();
});

inBrowser("an open edit outlasts an expiry for its own user, and for no other", async (page) => {
  const id = await cluster.block("expiring");
  const expireInEdit = async () => {
    await openEdit(page, id);
    await expire(page);
    await sees(page, "to go on with the dialog");
    assert.equal(await page.locator("dialog, .shell").count(), 0);
  };
  await enterBriefly(page);
  await expireInEdit();
  await paste(page, cluster.tokens.operator);
  assert.equal(await page.locator("dialog").count(), 0);

  await button(page, "Sign out").click();
  await enterBriefly(page);
  await expireInEdit();
  await atProvider(page).click();
  const dialog = page.locator("dialog:modal");
  await dialog.getByLabel("Reason").fill("after the expiry");
  await dialog.locator("[type=submit]").click();
  await until("the edit to arrive", () => cluster.delivered.includes('"mended by ann"'));
  await until("the window to close", () => page.context().pages().length === 1);
});

inBrowser("an expiry leaves nothing of the user in the explorer", async (page) => {
  await enterBriefly(page);
  await explore(page);
  await expire(page);
  await hasNothingLeft(page);
});

inBrowser("signing out ends every tab, with its subscription, and one that was elsewhere", async (page, newTab) => {
  const [second, absent] = [await newTab(), await newTab()];
  for (const tab of [page, second, absent]) await paste(tab, cluster.tokens.operator);
  await explore(absent);
  await absent.goto(`${cluster.issuer}/jwks`);
  await explore(second);
  const cutOff = second.waitForEvent("requestfailed", (request) => !!request.postData()?.includes("private"));
  await button(page, "Sign out").click();
  await cutOff;
  await sees(second, "signed out in another tab");
  await absent.goBack();
  await hasNothingLeft(absent);
  await hasNothingLeft(second);
});

inBrowser("another user's sign-in ends the first one's tabs, and so does a revocation", async (page, newTab) => {
  const second = await newTab();
  await paste(page, cluster.tokens.operator);
  await explore(page);
  await second.getByLabel("Stay signed in").check();
  await paste(second, await cluster.token("create", "passing", "--role", "auditor"));
  await sees(page, "Another user has signed in");
  assert.doesNotMatch(await stored(page), /private/);
  await explore(second);
  await cluster.token("revoke", "passing");
  await sees(second.locator(".door"), "has been revoked");
  await hasNothingLeft(second);
});

inBrowser("a console under another path has a session of its own, and can use ID tokens", async (page, newTab) => {
  await cluster.startNeighbour();
  await page.getByLabel("Stay signed in").check();
  await paste(page, cluster.tokens.operator);
  const neighbour = await newTab(cluster.neighbour);
  await enter(neighbour, "bob-viewer");
  await button(neighbour, "Sign out").click();
  await page.reload();
  await button(page, "Sign out").waitFor();
});

// A real OpenID Connect provider on loopback, and a cluster behind a proxy that trusts it.
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { appendFile, writeFile } from "node:fs/promises";
import { createServer, request, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";
import { Cluster } from "./cluster";

const resource = "urn:jobledger";
const loginPage = `<!doctype html><form method="post"><input name="user" aria-label="User"><button>Log in</button></form>`;

/** A user's name ends with their role. */
const rolesOf = (user: string) => user.split("-").slice(1);

async function listen(server: Server): Promise<string> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export class ClusterWithProvider extends Cluster {
  issuer = "";
  /** The console's address at a proxy, which has it under a path and takes two nodes in turn. */
  proxied = "";
  /** How the provider treats the next sign-in or renewal. */
  terms = { tokenSeconds: 3600, renewable: false, away: false };
  readonly seen = { renewals: 0, revocations: 0 };
  #turn = 0;
  #proxy = createServer((asked, answer) => this.#forward(asked, answer));
  #provider = createServer();

  override async open(): Promise<void> {
    // Another host name makes the provider another site, as it is in real use.
    this.issuer = (await listen(this.#provider)).replace("127.0.0.1", "localhost");
    this.proxied = `${await listen(this.#proxy)}/plant/`;
    const provider = this.#makeProvider();
    const handle = provider.callback();
    this.#provider.on("request", (asked: IncomingMessage, answer: ServerResponse) => {
      if (this.terms.away) answer.writeHead(503, { "Access-Control-Allow-Origin": "*" }).end();
      else if (asked.url?.startsWith("/interaction/")) void this.#logIn(provider, asked, answer);
      else void handle(asked, answer);
    });
    await super.open();
  }

  override async startNode(name: string, ...flags: string[]): Promise<void> {
    const oidc = `{issuer: "${this.issuer}", audience: jobledger, console: {client_id: jobledger, parameters: {resource: "${resource}"}}}`;
    if (name === "front") await appendFile(join(this.folder, "jobledger.yaml"), `auth: {oidc: ${oidc}}\n`);
    await super.startNode(name, ...flags);
  }

  /** The address of another console at the same proxy. */
  get neighbour(): string {
    return new URL("/other/", this.proxied).href;
  }

  /** Starts the neighbour's node, whose console calls the API with ID tokens. */
  async startNeighbour(): Promise<void> {
    const config = join(this.folder, "neighbour.yaml");
    const oidc = `{issuer: "${this.issuer}", audience: jobledger, console: {client_id: jobledger, token: id}}`;
    await writeFile(config, `auth: {oidc: ${oidc}}`);
    await this.startNode("neighbour", "--roles", "api", "--config", config);
  }

  override async close(): Promise<void> {
    for (const server of [this.#proxy, this.#provider]) server.close().closeAllConnections();
    await super.close();
  }

  #makeProvider(): Provider {
    const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" });
    const provider = new Provider(this.issuer, {
      clients: [
        {
          client_id: "jobledger",
          token_endpoint_auth_method: "none",
          grant_types: ["authorization_code", "refresh_token"],
          redirect_uris: [this.proxied, this.neighbour],
        },
      ],
      jwks: { keys: [key] },
      cookies: { keys: ["only for tests"] },
      pkce: { required: () => true },
      clientBasedCORS: (_, origin) => origin === new URL(this.proxied).origin,
      findAccount: (context, accountId) => {
        if (context.oidc.params?.grant_type === "refresh_token" && !this.terms.renewable) return undefined;
        return { accountId, claims: () => ({ sub: accountId, roles: rolesOf(accountId) }) };
      },
      claims: { openid: ["sub"], profile: ["roles"] },
      conformIdTokenClaims: false,
      extraTokenClaims: (_, token) => ({ roles: "accountId" in token ? rolesOf(token.accountId) : [] }),
      issueRefreshToken: () => this.terms.renewable,
      ttl: {
        AccessToken: () => this.terms.tokenSeconds,
        IdToken: 3600,
        RefreshToken: 3600,
        Interaction: 3600,
        Session: 3600,
        Grant: 3600,
      },
      features: {
        devInteractions: { enabled: false },
        revocation: { enabled: true },
        resourceIndicators: {
          enabled: true,
          useGrantedResource: () => true,
          getResourceServerInfo: () => ({ scope: "profile", audience: "jobledger", accessTokenFormat: "jwt" }),
        },
      },
    });
    provider.on("refresh_token.consumed", () => this.seen.renewals++);
    provider.on("grant.revoked", () => this.seen.revocations++);
    return provider;
  }

  /** The provider's own page. It takes any name, and refuses the name "banned". */
  async #logIn(provider: Provider, asked: IncomingMessage, answer: ServerResponse): Promise<void> {
    const { prompt, session } = await provider.interactionDetails(asked, answer);
    if (prompt.name === "consent") {
      const grant = new provider.Grant({ accountId: session?.accountId, clientId: "jobledger" });
      grant.addOIDCScope("openid profile");
      grant.addResourceScope(resource, "profile");
      return provider.interactionFinished(asked, answer, { consent: { grantId: await grant.save() } });
    }
    if (asked.method === "GET") return void answer.writeHead(200, { "Content-Type": "text/html" }).end(loginPage);
    const accountId = new URLSearchParams(await text(asked)).get("user") ?? "";
    const refusal = { error: "access_denied", error_description: "<b>the account is locked</b>" };
    return provider.interactionFinished(asked, answer, accountId === "banned" ? refusal : { login: { accountId } });
  }

  #forward(asked: IncomingMessage, answer: ServerResponse): void {
    const [, prefix, path] = /^\/(plant|other)(\/.*)/.exec(asked.url ?? "") ?? [];
    if (!prefix) return void answer.writeHead(404).end();
    const inTurn = this.#turn++ % 2 ? "front" : "node-a";
    const node = new URL(this.node(prefix === "plant" ? inTurn : "neighbour").url);
    const onward = request(
      node,
      { path, method: asked.method, headers: { ...asked.headers, host: node.host } },
      (reply) => {
        reply.pipe(answer.writeHead(reply.statusCode ?? 502, reply.headers));
      },
    );
    onward.on("error", () => answer.destroy());
    answer.on("close", () => onward.destroy());
    asked.pipe(onward);
  }
}

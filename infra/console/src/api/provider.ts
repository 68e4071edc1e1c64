// The console as a public client of an OpenID Connect provider: the authorization code flow with PKCE.
import * as oauth from "oauth4webapi";
import { messageOf, now } from "./client";
import type { Grant } from "./grant";
import { providerSettings } from "./provider-settings";

if (!providerSettings) throw new Error("this node has no OpenID Connect provider");
const { issuer, clientId, scopes = ["profile"], parameters = {}, useIdToken, origins } = providerSettings;

const timeoutMs = 15_000;
// The configuration allows an issuer without https only on loopback.
// eslint-disable-next-line @typescript-eslint/no-deprecated
const options = { [oauth.allowInsecureRequests]: issuer.startsWith("http:"), [oauth.customFetch]: call };
const redirectUri = location.origin + location.pathname;

/** The secrets of one sign-in, which tie the provider's answer to the tab that asked. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
}

class ProviderAway extends Error {}

async function call(address: string, init: RequestInit): Promise<Response> {
  const { origin, host } = new URL(address);
  if (!origins.some((allowed) => new URL(allowed).origin === origin)) {
    throw new Error(`the provider issues tokens at ${origin}. Name that in auth.oidc.console.token_origin`);
  }
  const response = await fetch(address, { ...init, signal: AbortSignal.timeout(timeoutMs) }).catch(() => {
    throw new ProviderAway(`the provider at ${host} does not answer, or does not allow the origin ${location.origin}`);
  });
  if (response.status >= 500 || response.status === 429) {
    throw new ProviderAway(`the provider at ${host} answered with status ${response.status}. Try again later`);
  }
  return response;
}

// Tokens are judged by the node's clock, which is the one that decides when they expire.
const client = (): oauth.Client => ({ client_id: clientId, [oauth.clockSkew]: (now() - Date.now()) / 1000 });

async function discover(): Promise<oauth.AuthorizationServer> {
  const address = new URL(issuer);
  return oauth.processDiscoveryResponse(address, await oauth.discoveryRequest(address, options));
}

function grantOf(tokens: oauth.TokenEndpointResponse): Grant {
  const token = useIdToken ? tokens.id_token : tokens.access_token;
  if (token?.split(".").length !== 3) {
    throw new Error("the provider's token is not a signed JWT. Have it issue one, or set auth.oidc.console.token");
  }
  return { token, refreshToken: tokens.refresh_token };
}

function explained(error: unknown): Error {
  if (error instanceof oauth.AuthorizationResponseError || error instanceof oauth.ResponseBodyError) {
    const detail = error.error_description ? `: ${error.error_description.slice(0, 500)}` : "";
    return new Error(`the provider refused the sign-in (${error.error})${detail}`);
  }
  if (error instanceof oauth.OperationProcessingError) {
    return new Error(`the provider's answer was not accepted: ${error.message}`);
  }
  return new Error(messageOf(error));
}

/** Returns where to send the user. With askWho, the provider asks for a login even if it remembers one. */
export async function begin(statePrefix: string, askWho: boolean): Promise<{ address: string; attempt: Attempt }> {
  if (!isSecureContext) throw new Error("signing in at the provider needs https. Open the console at an https address");
  const server = await discover().catch((error: unknown) => Promise.reject(explained(error)));
  const address = new URL(server.authorization_endpoint ?? "about:blank");
  if (address.protocol !== "https:" && address.protocol !== new URL(issuer).protocol) {
    throw new Error("the provider names no https address for signing in");
  }
  const attempt = {
    state: statePrefix + oauth.generateRandomState(),
    nonce: oauth.generateRandomNonce(),
    verifier: oauth.generateRandomCodeVerifier(),
  };
  const query = {
    ...parameters,
    ...(askWho && { prompt: parameters.prompt === "consent" ? "login consent" : "login" }),
    client_id: clientId,
    redirect_uri: redirectUri,
    response_type: "code",
    scope: [...new Set(["openid", ...scopes])].join(" "),
    state: attempt.state,
    nonce: attempt.nonce,
    code_challenge: await oauth.calculatePKCECodeChallenge(attempt.verifier),
    code_challenge_method: "S256",
  };
  for (const [name, value] of Object.entries(query)) address.searchParams.set(name, value);
  return { address: address.href, attempt };
}

/** Checks the query that the provider has sent the user back with, and trades its code for tokens. */
export async function finish({ state, nonce, verifier }: Attempt, answer: URLSearchParams): Promise<Grant> {
  try {
    const server = await discover();
    const checked = oauth.validateAuthResponse(server, client(), answer, state);
    const response = await oauth.authorizationCodeGrantRequest(
      server,
      client(),
      oauth.None(),
      checked,
      redirectUri,
      verifier,
      options,
    );
    return grantOf(await oauth.processAuthorizationCodeResponse(server, client(), response, { expectedNonce: nonce }));
  } catch (error) {
    throw explained(error);
  }
}

/** Returns null if the user has to sign in again. */
export async function renew(refreshToken: string): Promise<Grant | null> {
  try {
    const server = await discover();
    const response = await oauth.refreshTokenGrantRequest(server, client(), oauth.None(), refreshToken, options);
    const renewed = grantOf(await oauth.processRefreshTokenResponse(server, client(), response));
    return { token: renewed.token, refreshToken: renewed.refreshToken ?? refreshToken };
  } catch (error) {
    if (error instanceof ProviderAway) throw new Error(`your sign-in could not be renewed: ${error.message}`);
    return null;
  }
}

export async function revoke(refreshToken: string): Promise<void> {
  const server = await discover();
  if (server.revocation_endpoint) await oauth.revocationRequest(server, client(), oauth.None(), refreshToken, options);
}

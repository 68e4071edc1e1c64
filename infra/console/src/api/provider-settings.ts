/** What the node says about its OpenID Connect provider. It is console.SignIn in Go. */
export interface ProviderSettings {
  issuer: string;
  clientId: string;
  scopes?: string[];
  parameters?: Record<string, string>;
  useIdToken: boolean;
  origins: string[];
}

const written = document.querySelector<HTMLMetaElement>('meta[name="sign-in"]')?.content;

export const providerSettings = written ? (JSON.parse(written) as ProviderSettings) : null;

// An official TypeScript client goes through discovery, consent, tool calls and a refresh.
// Arguments: the SDK generation (v1 or v2), the MCP URL, and the owner's session cookie.

const [generation, url, session] = process.argv.slice(2);
const { Client, StreamableHTTPClientTransport, UnauthorizedError } =
  generation === "v2"
    ? await import("@modelcontextprotocol/client")
    : {
        ...(await import("@modelcontextprotocol/sdk/client/index.js")),
        ...(await import("@modelcontextprotocol/sdk/client/auth.js")),
        ...(await import("@modelcontextprotocol/sdk/client/streamableHttp.js")),
      };

const kept = { consents: 0 };
const callback = "http://localhost:53682/callback";

async function approve(address) {
  const headers = { Cookie: `__session=${session}` };
  const page = await (await fetch(address, { headers })).text();
  const body = new URLSearchParams({ decision: "allow", form_token: page.match(/"form_token" value="(\w+)"/)[1] });
  for (const [, scope] of page.matchAll(/name="allow" value="([^"]+)" checked/g)) body.append("allow", scope);
  const reply = await fetch(address, { method: "POST", headers, body, redirect: "manual" });
  kept.answer = new URL(reply.headers.get("Location")).searchParams;
  kept.consents += 1;
}

const authProvider = {
  redirectUrl: callback,
  clientMetadata: {
    client_name: "TypeScript",
    redirect_uris: [callback],
    grant_types: ["authorization_code", "refresh_token"],
    token_endpoint_auth_method: "client_secret_basic",
  },
  clientInformation: () => kept.client,
  saveClientInformation: (client) => void (kept.client = client),
  tokens: () => kept.tokens,
  saveTokens: (tokens) => void (kept.tokens = tokens),
  codeVerifier: () => kept.verifier,
  saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
  discoveryState: () => kept.discovery,
  saveDiscoveryState: (state) => void (kept.discovery = state),
  redirectToAuthorization: approve,
};

const newTransport = () => new StreamableHTTPClientTransport(new URL(url), { authProvider });
const newClient = () => new Client({ name: "test", version: "1" }, { versionNegotiation: { mode: "auto" } });

const refused = newTransport();
try {
  await newClient().connect(refused);
} catch (error) {
  if (!(error instanceof UnauthorizedError)) throw error;
  await refused.finishAuth(generation === "v2" ? kept.answer : kept.answer.get("code"));
}

const [client, transport] = [newClient(), newTransport()];
await client.connect(transport);
const { tools } = await client.listTools();
await client.callTool({ name: "memory_write", arguments: { path: "notes/tea", body: "I like oolong." } });
const missing = await client.callTool({ name: "memory_read", arguments: { path: "nowhere" } });

const before = kept.tokens.refresh_token;
kept.tokens = { ...kept.tokens, access_token: "cm_expired" };
const page = await client.callTool({ name: "memory_read", arguments: { path: "notes/tea" } });
const report = {
  revision: transport.protocolVersion,
  tools: tools.map((tool) => tool.name),
  body: page.structuredContent.body,
  error: missing.structuredContent.error.code,
  rotated: kept.tokens.refresh_token !== before,
  consents: kept.consents,
};
await client.close();
console.log(JSON.stringify(report));

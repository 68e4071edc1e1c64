import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

// startNode builds jobledger and serves it, with tokens, on loopback and on a database of its own.
export async function startNode() {
  const folder = mkdtempSync(join(tmpdir(), "jobledger-clients-"));
  const program = join(folder, process.platform === "win32" ? "jobledger.exe" : "jobledger");
  const data = ["--data", join(folder, "data")];
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("JOBLEDGER_")));
  execFileSync("go", ["build", "-o", program, "../../cmd/jobledger"], { stdio: "inherit" });

  // With --lifeline the node ends when this process does, however that ends.
  const node = spawn(program, ["serve", "--listen", "127.0.0.1:0", "--log-level", "error", "--lifeline", ...data], { env, stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(node, "exit");
  const [line] = await Promise.race([once(createInterface(node.stdout), "line"), exited.then(() => Promise.reject(new Error("the node did not start")))]);
  const token = (...args) => execFileSync(program, ["token", ...args, ...data], { env, encoding: "utf8" }).trim();
  return {
    url: line.replace("Listening on ", "") + "/graphql",
    createToken: (name, role) => token("create", name, "--role", role),
    revokeToken: (name) => token("revoke", name),
    async stop() {
      node.kill();
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

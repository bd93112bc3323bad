// The programs and packages of a build, folders to work in, and a house that signs whatever it likes.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import crypto from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = process.env.BLACKJACK_BUILD ?? path.join(ROOT, "build");
export const EFFORT = Number(process.env.BLACKJACK_TEST_EFFORT ?? 1);

export const packageOf = (folder, name) => createRequire(path.join(BUILD, folder, "package.json"))(name);
export const caseText = (name) => fs.readFileSync(path.join(ROOT, "tests", name), "utf8");
export const eventsIn = (log) =>
  log
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
export const logOf = (events) => events.map((event) => `${JSON.stringify(event)}\n`).join("");
export const receiptOf = ({ seq, seal, signature }) => [seq, seal, signature].filter(Boolean).join(":");

/** The key of the house in tests/cases. */
const HOUSE_KEY = crypto.createPrivateKey({
  key: Buffer.from([...Buffer.from("302e020100300506032b657004220420", "hex"), ...Array(32).keys()]),
  format: "der",
  type: "pkcs8",
});
export const HOUSE = "03a107bff3ce10be1d70dd18e74bc09967e4d6309ba50d5f1ddc8664125531b8";

/** The same on every run, unless BLACKJACK_TEST_SEED is another. */
export function randomSource(purpose) {
  let count = 0;
  const below = (length) =>
    crypto
      .createHash("sha256")
      .update(`${process.env.BLACKJACK_TEST_SEED} ${purpose} ${++count}`)
      .digest()
      .readUInt32BE() % length;
  return { below, pick: (list) => list[below(list.length)] };
}

/** Seals and signs anew each event that has a seal. */
export function resealed(events, previous = "") {
  const sorted = (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  let hashed = previous;
  return events.map(({ seal, signature, ...event }) => {
    hashed += `${JSON.stringify(event, sorted)}\n`;
    if (!seal) return event;
    hashed = crypto.createHash("sha256").update(hashed).digest("hex");
    const signed =
      signature &&
      crypto.sign(null, Buffer.from(`blackjack receipt ${event.seq}:${hashed}`), HOUSE_KEY).toString("hex");
    return { ...event, seal: hashed, signature: signed };
  });
}

export class Sandbox {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "blackjack-web-"));
  env = { ...process.env, PATH: `${BUILD}/bin:${process.env.PATH}`, XDG_STATE_HOME: `${this.folder}/state`, ROOT };

  constructor() {
    this.write("house.pem", HOUSE_KEY.export({ format: "pem", type: "pkcs8" }));
    process.on("exit", () => fs.rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 }));
  }

  write(name, content) {
    fs.writeFileSync(path.join(this.folder, name), content);
    return path.join(this.folder, name);
  }

  run(command, input = "") {
    // Its input is a socket, for which bash would otherwise read the user's start-up file.
    return spawnSync("bash", ["--norc", "-ec", command], {
      cwd: this.folder,
      env: this.env,
      input,
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
  }

  output(command, { input, status = 0 } = {}) {
    const result = this.run(command, input);
    assert.equal(result.status, status, `${command}\n${result.stderr}${result.stdout.slice(0, 2000)}`);
    return result.stdout;
  }

  async serve(flags = [], port = 0) {
    const child = spawn(
      `${BUILD}/bin/blackjack-server`,
      ["--listen", `127.0.0.1:${port}`, "--new-games-per-minute", "10000", ...flags],
      { cwd: this.folder, env: this.env, stdio: ["ignore", "pipe", "ignore"] },
    );
    process.on("exit", () => child.kill("SIGKILL"));
    const [line] = await once(createInterface({ input: child.stdout }), "line");
    const stop = async () => child.signalCode || (child.kill("SIGKILL"), once(child, "exit"));
    return { port: Number(line.split(":").at(-1)), stop };
  }
}
process.setMaxListeners(0);

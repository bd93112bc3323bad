// check.mjs LOG: says what the pages' checker makes of a log. The cheating houses of tests/store/ are held to it.
import { webcrypto } from "node:crypto";
import { readFileSync } from "node:fs";
import { Audit } from "../../store/checker/audit.mjs";
import { readLog } from "../../store/checker/lines.mjs";
import { webCrypto } from "../../store/checker/webcrypto.mjs";

globalThis.crypto ??= webcrypto; // Node.js 18
const audit = new Audit(webCrypto);
await audit.take(readLog(readFileSync(process.argv[2], "utf8")));
console.log(audit.faults[0]?.code ?? "sound");

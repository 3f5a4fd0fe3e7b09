// Runs a collided of its own and the game server, and stops both on Ctrl-C.
// PORT (3000) is the game's port, BOTS (4) the number of bots, and COLLIDED names the program.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { createClient } from "collided-client";
import { serveArena } from "./server.js";

const PROGRAM =
    process.env.COLLIDED || fileURLToPath(new URL("../../build/collided", import.meta.url));

/** @type {(name: string, otherwise: number, most: number) => number} */
function setting(name, otherwise, most) {
    const text = process.env[name] || String(otherwise);
    if (!/^\d+$/.test(text) || Number(text) > most) {
        throw new Error(`${name} is "${text}". Give a whole number from 0 to ${most}.`);
    }
    return Number(text);
}

/**
 * Finds the address in collided's log, and passes on whatever is not routine.
 * @param {import("node:stream").Readable} log
 * @returns {Promise<string>}
 */
function addressIn(log) {
    return new Promise((resolve, reject) => {
        const lines = createInterface({ input: log });
        lines.on("close", () => reject(new Error(`${PROGRAM} did not start. Run "make demo".`)));
        lines.on("line", (line) => {
            if (line.includes('"message":"listening"')) {
                resolve(JSON.parse(line).url);
            } else if (!line.includes('"level":"info"')) {
                console.error(line);
            }
        });
    });
}

/** @param {(url: string) => Promise<void>} use */
async function withCollided(use) {
    const data = await mkdtemp(join(tmpdir(), "collided-arena-"));
    // Detached, so that Ctrl-C does not reach it while the game still needs it. The empty
    // environment keeps out settings meant for another server.
    const child = spawn(PROGRAM, ["--listen", "127.0.0.1:0", "--data", data], {
        detached: true,
        env: {},
        stdio: ["ignore", "ignore", "pipe"],
    });
    const closed = once(child, "close").catch((error) => console.error(error.message));
    process.once("exit", () => child.kill());
    try {
        await use(await addressIn(child.stderr));
    } finally {
        child.kill();
        await closed;
        await rm(data, { recursive: true, force: true });
    }
}

async function main() {
    const stop = new AbortController();
    for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
        process.on(name, () => stop.abort());
    }
    const options = { port: setting("PORT", 3000, 65535), bots: setting("BOTS", 4, 50) };
    await withCollided((url) => {
        /** @param {string} page */
        const onReady = (page) =>
            console.log(`Play at ${page}\ncollided is at ${url}/\nCtrl-C stops both.`);
        return serveArena(createClient({ url }), {
            ...options,
            viewerUrl: url,
            signal: stop.signal,
            onReady,
        });
    });
}

main().catch((error) => {
    const cure = error.code === "EADDRINUSE" ? '. Choose another port: "make demo PORT=3001".' : "";
    console.error(
        `arena: ${error.message}${error.cause ? ` (${error.cause.message})` : ""}${cure}`,
    );
    process.exitCode = 1;
});

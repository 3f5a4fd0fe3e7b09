// Starts the real server on loopback for a test. COLLIDED names the program.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const PROGRAM = process.env.COLLIDED ?? join(ROOT, "build", "collided");

/**
 * @typedef {object} Server
 * @property {string} url Such as http://127.0.0.1:40001, with no closing slash.
 * @property {(line: string, body?: unknown) => Promise<any>} call Sends "METHOD /path", with the
 *     server's own --token if it has one. Gives the reply's JSON, and fails on an error status.
 * @property {(during: () => Promise<void>) => Promise<void>} hang Keeps it stopped meanwhile.
 * @property {() => Promise<void>} stop Fails unless the server exits cleanly.
 */

/** The caller's environment without their own settings for the server. */
export function cleanEnvironment() {
    const variables = Object.entries(process.env);
    return Object.fromEntries(variables.filter(([name]) => !name.startsWith("COLLIDED_")));
}

/**
 * @param {import("node:stream").Readable} log
 * @returns {Promise<string>}
 */
function announcedUrl(log) {
    return new Promise((resolve, reject) => {
        let said = "";
        const lines = createInterface({ input: log });
        lines.on("close", () => reject(new Error(`The server ended before it listened:\n${said}`)));
        lines.on("line", (line) => {
            said += `${line}\n`;
            if (line.includes('"listening"')) {
                resolve(JSON.parse(line).url);
            }
        });
    });
}

/**
 * @param {string} url
 * @param {string | undefined} token
 * @returns {Server["call"]}
 */
function callerOf(url, token) {
    return async (line, body) => {
        const [method, path] = line.split(" ");
        const response = await fetch(url + path, {
            method,
            headers: token ? { Authorization: `Bearer ${token}` } : {},
            body: typeof body === "string" ? body : JSON.stringify(body),
        });
        const text = await response.text();
        assert.ok(response.ok, `${line} gave ${response.status}: ${text}`);
        return text ? JSON.parse(text) : undefined;
    };
}

/**
 * Runs a server with a data folder of its own, on a port that the system chooses.
 * @param {...string} flags
 * @returns {Promise<Server>}
 */
export async function startServer(...flags) {
    const folder = await mkdtemp(join(tmpdir(), "collided-"));
    const child = spawn(PROGRAM, flags, {
        env: { ...cleanEnvironment(), COLLIDED_LISTEN: "127.0.0.1:0", COLLIDED_DATA: folder },
        stdio: ["ignore", "ignore", "pipe"],
    });
    const exited = once(child, "exit");
    process.once("exit", () => child.kill());
    const url = await announcedUrl(child.stderr);
    const token = flags.includes("--token") ? flags[flags.indexOf("--token") + 1] : undefined;
    const stop = async () => {
        child.kill();
        const [code] = await exited;
        await rm(folder, { recursive: true, force: true });
        assert.equal(code, 0, "the server's exit code");
    };
    const hang = async (/** @type {() => Promise<void>} */ during) => {
        child.kill("SIGSTOP");
        await during().finally(() => child.kill("SIGCONT"));
    };
    return { url, call: callerOf(url, token), hang, stop };
}

/**
 * Mints a token that lasts an hour, for a server started with this --jwt-secret.
 * @param {string} secret
 * @param {{scope: string, worlds: string[], layers?: string[], exp?: number}} claims
 */
export function mintToken(secret, claims) {
    const parts = [
        { alg: "HS256", typ: "JWT" },
        { exp: Math.floor(Date.now() / 1000) + 3600, ...claims },
    ];
    const signed = parts
        .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
        .join(".");
    return `${signed}.${createHmac("sha256", secret).update(signed).digest("base64url")}`;
}

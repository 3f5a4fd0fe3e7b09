// Packs the built client, and installs the tarball in an empty project as a user would.
import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { ROOT } from "../support/server.mjs";

export async function installClient() {
    const folder = await mkdtemp(join(tmpdir(), "collided-client-"));
    /** @type {(program: string, ...words: string[]) => Promise<string>} */
    const run = async (program, ...words) => {
        const finished = promisify(execFile)(program, words, { cwd: folder });
        const { stdout } = await finished.catch((error) => {
            throw new Error(`${error.message}${error.stdout}`);
        });
        return stdout.trim();
    };
    await writeFile(join(folder, "package.json"), '{"type": "module"}');
    await writeFile(join(folder, "entry.js"), 'export * from "collided-client";');
    await writeFile(join(folder, "local.js"), 'export * from "collided-client/local";');
    const tarball = await run(
        "npm",
        "pack",
        "--silent",
        "--ignore-scripts",
        join(ROOT, "api/client"),
    );
    await run("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", `./${tarball}`);
    /** @type {typeof import("collided-client")} */
    const exported = await import(pathToFileURL(join(folder, "entry.js")).href);
    return { folder, exported, run, remove: () => rm(folder, { recursive: true }) };
}

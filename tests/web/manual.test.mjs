// Runs the JavaScript of docs/client.md as it is written, with the client installed from its tarball.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { installClient } from "./client/package.mjs";
import { ROOT, startServer } from "./support/server.mjs";

const [project, server] = await Promise.all([installClient(), startServer()]);
after(() => Promise.all([server.stop(), project.remove()]));

const read = (/** @type {string} */ path) => readFile(join(ROOT, path), "utf8");
const page = (await read("docs/client.md")).replaceAll("http://127.0.0.1:8080", server.url);
const [first, stream, , prediction] = [...page.matchAll(/```js\n(.*?)```/gs)].map(
    ([, code]) => code,
);

/**
 * The lines that a snippet prints. It follows a world, which is deleted once it has printed one.
 * @param {string} snippet It comes after the page's first, which prints a line too.
 * @param {string} world
 */
async function linesOf(snippet, world) {
    const child = spawn("node", ["--input-type=module", "--eval", first + snippet], {
        cwd: project.folder,
        stdio: ["ignore", "pipe", "inherit"],
    });
    const exited = once(child, "exit");
    const lines = [];
    for await (const line of createInterface({ input: child.stdout })) {
        if (lines.push(line) === 2) {
            await server.call(`DELETE /v1/worlds/${world}`);
        }
    }
    assert.deepEqual(await exited, [0, null]);
    return lines;
}

test("the manual's client ticks a world and follows it", async () => {
    assert.deepEqual(await linesOf(stream, "pitch"), ["too_fast", "snapshot 1"]);
});

test("the manual's client predicts a step in the manual's world", async () => {
    const [, arena] = (await read("docs/worlds.md")).match(/worlds\/arena -d '(.*?)'/s) ?? [];
    await server.call("PUT /v1/meshes/level", await read("examples/level.obj"));
    await server.call("PUT /v1/worlds/arena", arena);
    assert.deepEqual(await linesOf(prediction, "arena"), ["too_fast", "0.5 true"]);
});

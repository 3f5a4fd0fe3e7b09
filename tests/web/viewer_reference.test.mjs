// The reference's examples: each runs in a shell just as the page shows it.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { shows, startBrowser, withPage } from "./support/browser.mjs";
import { cleanEnvironment, startServer } from "./support/server.mjs";

/** @import { Server } from "./support/server.mjs" */

/** @typedef {{id: string, preparation: string, example: string}} Commands */

const TOKEN = "the-admin-token";

const [browser, folder] = await Promise.all([startBrowser(), mkdtemp(join(tmpdir(), "curl-"))]);
after(() => Promise.all([browser.close(), rm(folder, { recursive: true })]));

// With these settings, an error status fails the command though its text is unchanged.
await writeFile(join(folder, ".curlrc"), 'fail-with-body\nsilent\nshow-error\nnoproxy = "*"\n');
const SHELL = {
    cwd: folder,
    env: { ...cleanEnvironment(), CURL_HOME: folder, COLLIDED_TOKEN: TOKEN },
};

/**
 * Runs in the page. Visits each route, and gives the commands that it shows.
 * @returns {Promise<Commands[]>}
 */
async function commandsOfEveryRoute() {
    const article = /** @type {HTMLElement} */ (document.getElementById("route"));
    const textOf = (/** @type {string} */ id) => article.querySelector(`#${id} pre`)?.textContent;
    const found = [];
    for (const link of [...document.querySelectorAll("#routes a")]) {
        const id = link.getAttribute("href") ?? "";
        await new Promise((resolve) => {
            new MutationObserver(resolve).observe(article, { childList: true });
            location.hash = id;
        });
        found.push({
            id,
            preparation: textOf("preparation") ?? "",
            example: textOf("example") ?? "",
        });
    }
    return found;
}

/** @param {string} command */
async function checkStream(command) {
    const curl = spawn("sh", ["-c", `exec ${command}`], SHELL);
    const [first] = await Promise.race([once(curl.stdout, "data"), once(curl, "close")]);
    curl.kill();
    assert.match(`${first}`, /event: snapshot/);
}

/** @param {Commands} commands */
async function run({ id, preparation, example }) {
    const isStream = id.endsWith("followWorld");
    const script = isStream ? preparation : `${preparation}\n${example}`;
    const { status, stdout, stderr } = spawnSync("sh", ["-ec", script], SHELL);
    assert.match(example, /^curl /);
    assert.equal(status, 0, `${id}: ${stderr}${stdout}`);
    assert.doesNotMatch(`${stdout}`, /"error":\{/, id);
    if (isStream) {
        await checkStream(example);
    }
}

/** @param {Server} server */
async function empty(server) {
    for (const kind of ["worlds", "meshes"]) {
        for (const { name } of (await server.call(`GET /v1/${kind}`))[kind]) {
            await server.call(`DELETE /v1/${kind}/${name}`);
        }
    }
}

/**
 * The page is never given a token.
 * @param {string[]} flags
 * @param {(server: Server, all: Commands[]) => Promise<void>} use
 */
async function withCommands(flags, use) {
    const server = await startServer(...flags);
    await withPage(browser, `${server.url}/#reference`, async (page) => {
        await shows(page.locator("#route h1"), /^collided \d/);
        const all = await page.evaluate(commandsOfEveryRoute);
        assert.ok(all.length > 30, "every route is listed");
        await use(server, all);
    }).finally(server.stop);
}

/** @param {Commands[]} all */
function withoutToken(all) {
    const open = all.filter(({ example }) => !example.includes("$COLLIDED_TOKEN"));
    return open.map(({ id }) => id.replace("#reference/", ""));
}

test("each example runs on an empty server that has no token", () =>
    withCommands([], async (server, all) => {
        assert.equal(withoutToken(all).length, all.length);
        for (const commands of all) {
            await empty(server);
            await run(commands);
        }
    }));

test("each example runs after the others, and has a token where one is needed", () =>
    withCommands(["--token", TOKEN], async (_, all) => {
        assert.deepEqual(withoutToken(all), ["getHealth", "getReadiness", "getOpenApi"]);
        for (const commands of all.toReversed()) {
            await run(commands);
        }
    }));

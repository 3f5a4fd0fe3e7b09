// The viewer as a whole: how it is served, how it asks for a token, and its reference.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { shows, startBrowser, withPage } from "./support/browser.mjs";
import { mintToken, startServer } from "./support/server.mjs";

const TOKEN = "the-admin-token";
const SECRET = "a-secret-of-thirty-two-characters";

const [browser, server] = await Promise.all([
    startBrowser(),
    startServer("--token", TOKEN, "--jwt-secret", SECRET),
]);
after(() => Promise.all([browser.close(), server.stop()]));

await server.call("PUT /v1/worlds/mine", {});
await server.call("PUT /v1/worlds/theirs", {});

/**
 * @param {import("playwright-core").Page} page
 * @param {string} token
 */
async function giveToken(page, token) {
    await page.getByRole("dialog").getByLabel("Token", { exact: true }).fill(token);
    await page.keyboard.press("Enter");
}

test("its files need no token, and come under a strict policy", async () => {
    const types = {
        "/": "text/html",
        "/viewer/main.js": "text/javascript",
        "/viewer/style/base.css": "text/css",
        "/viewer/three/build/three.module.js": "text/javascript",
    };
    for (const [path, type] of Object.entries(types)) {
        const { status, headers } = await fetch(server.url + path, { method: "HEAD" });
        const policy = headers.get("Content-Security-Policy") ?? "";
        assert.equal(status, 200);
        assert.equal(headers.get("Content-Type"), `${type}; charset=utf-8`);
        assert.equal(headers.get("X-Content-Type-Options"), "nosniff");
        assert.match(policy, /^default-src 'none'; script-src 'self';/);
        assert.doesNotMatch(policy, /unsafe|\*|:/);
    }
    assert.equal((await fetch(`${server.url}/viewer/absent.js`)).status, 401);
    assert.equal((await fetch(`${server.url}/`, { method: "POST" })).status, 401);
});

test("it asks for a token until one is right, and keeps that for the tab", () =>
    withPage(browser, `${server.url}/#worlds`, async (page) => {
        /** @type {string[]} */
        const urls = [];
        page.on("request", (request) => urls.push(request.url()));
        await page.getByRole("button", { name: "Cancel" }).click();
        await shows(page.locator("#world-message"), /This server needs a token/);

        await page.locator("#token-button").click();
        await giveToken(page, "a-wrong-token");
        await shows(page.getByRole("alert"), /token/);
        await giveToken(page, ` ${TOKEN} `);
        await shows(page.locator("#worlds"), /mine[^]*theirs/);

        await page.reload();
        await page.getByRole("link", { name: "theirs" }).click();
        await shows(page.locator("#world-link"), /live/);
        const strays = urls.filter((url) => !url.startsWith(server.url) || url.includes(TOKEN));
        assert.deepEqual(strays, []);

        await page.locator("#token-button").click();
        await page.getByRole("button", { name: "Forget the token" }).click();
        await shows(page.locator("#world-message"), /theirs cannot be watched[^]*needs a token/);
    }));

test("a read token sees its own world, and is told what it may not do", () =>
    withPage(browser, `${server.url}/#worlds/theirs`, async (page) => {
        await giveToken(page, mintToken(SECRET, { scope: "read", worlds: ["mine"] }));
        await shows(page.locator("#world-message"), /theirs cannot be watched/);
        await shows(page.locator("#worlds"), /^mine\s+3D · 0 bodies$/);
        await page.getByRole("link", { name: "mine" }).click();
        await shows(page.locator("#bodies-note"), /This world is empty/);
    }));

/**
 * Runs in the page. Visits each operation's page, and gives its heading.
 * @param {string[]} ids
 */
async function headingsOf(ids) {
    const article = /** @type {HTMLElement} */ (document.getElementById("route"));
    const headings = [];
    for (const id of ids) {
        await new Promise((resolve) => {
            new MutationObserver(resolve).observe(article, { childList: true });
            location.hash = `#reference/${id}`;
        });
        headings.push(article.querySelector("h1")?.textContent);
    }
    return headings;
}

test("the reference has a page for every route, and asks for no token", async () => {
    const { paths } = await server.call("GET /openapi.json");
    const operations = Object.values(paths)
        .flatMap(Object.values)
        .filter((each) => each.operationId);
    await withPage(browser, `${server.url}/#reference`, async (page) => {
        await shows(page.locator("#route h1"), /^collided \d/);
        assert.equal(await page.locator("#routes a").count(), operations.length);
        const ids = operations.map(({ operationId }) => operationId);
        assert.deepEqual(
            await page.evaluate(headingsOf, ids),
            operations.map(({ summary }) => summary.replaceAll("`", "")),
        );
        await page.getByLabel("Search the routes").fill("/tick");
        await page.locator("#routes a").click();
        await shows(page.locator("#route"), /needs the scope write/);
        await page.locator("summary", { hasText: "list of Shot" }).first().click();
        await shows(page.locator("details[open]"), /reach\s+Magnitude\s+default 0\.3/);
    });
});

test("it says so when there is no WebGL, and when the server goes away", async () => {
    const passing = await startServer();
    await passing.call("PUT /v1/worlds/only", {});
    await withPage(browser, `${passing.url}/#reference`, async (page) => {
        await page.evaluate(() => (HTMLCanvasElement.prototype.getContext = () => null));
        await page.getByRole("link", { name: "Playground" }).click();
        await shows(page.locator("#playground-stage"), /WebGL turned off/);
        await shows(page.locator("#outcome"), /Apart by/);
        await page.locator("#worlds-link").click();
        await shows(page.locator("#world-link"), /live/);

        await passing.stop();
        await shows(page.locator("#world-link"), /reconnecting/);
        await page.getByRole("link", { name: "Playground" }).click();
        await shows(page.locator("#outcome"), /The server does not answer/);
    }).finally(passing.stop);
});

// The worlds view's table of players, the evidence of their refusals, and the recording.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { eventually, shows, startBrowser, withPage } from "./support/browser.mjs";
import { startServer } from "./support/server.mjs";
import { centreOf, markNamed } from "./support/viewer.mjs";
import { player, watcherOf } from "./support/worlds.mjs";

/** @import { Page } from "playwright-core" */

const MARKUP = `<img src=x onerror="alert(1)"><b>&amp;'/`;

const [browser, server] = await Promise.all([startBrowser(), startServer()]);
after(() => Promise.all([browser.close(), server.stop()]));

/**
 * Plays a match in which each kind of refusal happens, ten minutes before anybody looks.
 * @param {string} name
 * @param {number} dimensions
 */
async function playMatch(name, dimensions) {
    const at = (/** @type {number[]} */ ...point) => [...point, 0].slice(0, dimensions);
    const shape = { type: "capsule", radius: 0.4, height: 1.8 };
    const places = { cheat: 0, laggard: -12, steady: -4, [MARKUP]: -8 };
    const bodies = [
        { id: "floor", shape: { type: "aabb", min: at(-30, -1, -9), max: at(30, 0, 9) } },
        { id: "wall", shape: { type: "aabb", min: at(4, 0, -3), max: at(4.2, 4, 3) } },
        ...Object.entries(places).map(([id, x]) => ({
            id,
            shape,
            position: at(x, 0.9),
            mover: { max_speed: 6 },
        })),
    ];
    /** @type {(time: number, rest: object) => Promise<unknown>} */
    const tick = (time, rest) => server.call(`POST /v1/worlds/${name}/tick`, { time, ...rest });
    /** @type {(body: string, x: number, y?: number) => object} */
    const claim = (body, x, y = 0.9) => ({ body, to: at(x, y) });
    const world = { dimensions, gravity: at(0, -20), durable: false, bodies };
    await server.call(`PUT /v1/worlds/${name}`, world);
    await tick(0.1, { moves: [claim("cheat", 0, 4), claim("steady", -4), claim(MARKUP, -20)] });
    await tick(0.2, { moves: [claim("cheat", 0), claim("cheat", 3.9)] });
    await tick(0.4, { moves: [claim("cheat", 3.3)] });
    await tick(0.6, { moves: [claim("cheat", 4.7)] });
    await tick(2, {
        moves: [claim("laggard", -20)],
        shots: [{ shooter: MARKUP, origin: at(0, 9), direction: at(1, 0) }],
    });
    await tick(600, { remove: [MARKUP] });
    return { tick, claim };
}

/**
 * @param {Page} page
 * @param {string[][]} rows
 */
function showsPlayers(page, rows) {
    return eventually(async () => {
        const texts = await page.locator("#players tr").allInnerTexts();
        assert.deepEqual(
            texts.map((text) => text.trim().split(/\s*\t\s*/)),
            rows,
        );
    });
}

for (const dimensions of [2, 3]) {
    test(`refusals from before the page was opened are drawn with their evidence, in ${dimensions}D`, async () => {
        const name = `match-${dimensions}`;
        await playMatch(name, dimensions);
        await withPage(browser, `${server.url}/#worlds/${name}`, async (page) => {
            const refusals = page.locator("#refusals");
            const heightOf = async (/** @type {string} */ text) =>
                -(await centreOf(markNamed(page, text))).y;
            await page.locator("#players").getByText("cheat").click();
            await shows(
                refusals,
                /^blocked\s+tick 4 · 0\.6 s[^]*struck wall at \[4, [^]*too fast[^]*airborne/,
            );
            await markNamed(page, "struck").waitFor();
            await markNamed(page, "normal").waitFor();

            await refusals.getByText("It had 3.08 of distance, and needed 3.9.").click();
            await markNamed(page, "had 3.08").waitFor();
            assert.equal(await markNamed(page, "struck").count(), 0);

            await refusals.getByText("Its footing at 0.1 s allows a height of 2.23.").click();
            const limit = await heightOf("height allowed 2.23");
            assert.ok((await heightOf("footing at 0.1 s")) < limit, "the footing is below");
            assert.ok((await heightOf("cheat claimed")) > limit, "the claim is above");

            await page.locator("#players").getByText("cheat").click();
            await markNamed(page, "cheat claimed").waitFor({ state: "detached" });
            assert.ok(await page.locator("#chosen-player").isHidden());
        });
    });
}

test("the table ranks by refusals that are not late, follows the world, and keeps text as text", async () => {
    const { tick, claim } = await playMatch("ranked", 2);
    await withPage(browser, `${server.url}/#worlds/ranked`, async (page) => {
        const players = page.locator("#players");
        const worst = [
            ["cheat", "5", "3", "0", "0"],
            [MARKUP, "1", "1", "0", "1"],
        ];
        const laggard = ["laggard", "1", "0", "1", "0"];
        await showsPlayers(page, [...worst, laggard, ["steady", "1", "0", "0", "0"]]);
        assert.ok(await page.locator("#recording").isHidden(), "it has no recording");

        await players.getByText(MARKUP).click();
        await page.locator("#refusals").getByText(`${MARKUP} fired from a place`).waitFor();
        await markNamed(page, "fired").waitFor();
        await page.locator("#refusals").getByText("farther than its speed").click();
        await markNamed(page, `${MARKUP} claimed`).waitFor();
        assert.equal(await page.locator("main img, #conduct b, #chosen-player b").count(), 0);

        await players.getByText("laggard").click();
        await shows(page.locator("#refusals"), /^too fast, late[^]*A stall explains it\.$/);
        await page.mouse.move(0, 0);
        await tick(600.1, { moves: [claim("steady", -900)] });
        await showsPlayers(page, [...worst, ["steady", "2", "1", "0", "0"], laggard]);
        await page.getByLabel("Search the bodies").fill("LAG");
        await showsPlayers(page, [laggard]);
    });
});

test("in a low window, the table says that it has more rows until its end is in view", async () => {
    const ids = Array.from({ length: 12 }, (_, index) => `runner ${index}`);
    const bodies = ids.map((id, index) => player(id, [2 * index, 0]));
    await watcherOf(browser, server)("crowd", { dimensions: 2, bodies }, async (page, tick) => {
        const table = page.locator("#player-table");
        const showsSign = (/** @type {RegExp} */ pattern) =>
            eventually(async () => {
                const sign = await table.evaluate(
                    (list) => getComputedStyle(list, "::after").content,
                );
                assert.match(sign, pattern);
            });
        await page.setViewportSize({ width: 1200, height: 640 });
        await tick({
            time: 1,
            moves: bodies.map(({ id, position }) => ({ body: id, to: position })),
        });
        await showsSign(/more below/);
        await table.evaluate((list) => list.scrollTo(0, list.scrollHeight));
        await showsSign(/^none$/);
        await table.evaluate((list) => list.scrollTo(0, 0));
        await showsSign(/more below/);
        await page.getByLabel("Search the bodies").fill("runner 11");
        await showsSign(/^none$/);
    });
});

test("a world's recording is offered as a download", async () => {
    await server.call("PUT /v1/worlds/taped", { durable: false, record: true });
    await withPage(browser, `${server.url}/#worlds/taped`, async (page) => {
        const saving = page.waitForEvent("download");
        await page.getByRole("button", { name: "Download the recording" }).click();
        const saved = await saving;
        assert.equal(saved.suggestedFilename(), "taped.jsonl.gz");
        const [line] = gunzipSync(await readFile(await saved.path()))
            .toString()
            .split("\n");
        assert.equal(JSON.parse(line).call, "PUT /v1/worlds/taped");
    });
});

// The example game, started as `make demo` starts it and played in a browser.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { after, test } from "node:test";
import { eventually, shows, startBrowser, withPage } from "./support/browser.mjs";
import { PROGRAM, ROOT } from "./support/server.mjs";

/** @import { Page } from "playwright-core" */

const DEMO = join(ROOT, "examples/arena/demo.js");
const env = { ...process.env, COLLIDED: PROGRAM, PORT: "0", BOTS: "2" };
const demo = spawn(process.execPath, [DEMO], { env, stdio: ["ignore", "pipe", "inherit"] });
const exited = once(demo, "exit");
process.once("exit", () => demo.kill());
const [announcement] = await Promise.race([once(demo.stdout, "data"), exited]);
const [gameUrl, collidedUrl] = String(announcement).match(/http\S+/g) ?? [];
assert.ok(gameUrl, "the demo prints its address");
const browser = await startBrowser();
after(() => Promise.all([browser.close(), demo.kill()]));

/** Runs in the page. The game would draw as often as the processors allow, but moves regardless. */
function drawSeldom() {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => window.setTimeout(() => request(draw), 150);
}

/**
 * Joins the game with a coarse picture, which is quick to draw in software.
 * @param {(page: Page) => Promise<void>} use
 */
function play(use) {
    const screen = { viewport: { width: 1000, height: 640 }, deviceScaleFactor: 0.25 };
    return withPage(
        browser,
        gameUrl ?? "",
        async (page) => {
            await page.evaluate(drawSeldom);
            await shows(page.locator("#scores"), /bot 1.*bot 2.*you/s);
            await use(page);
        },
        screen,
    );
}

/**
 * Waits until the position that the page shows as the server's passes a check.
 * @type {(page: Page, check: (position: {x: number, y: number, z: number}) => boolean) => Promise<void>}
 */
function reaches(page, check) {
    return eventually(async () => {
        const text = await page.locator("#position").innerText();
        const [x, y, z] = text.split(", ").map(Number);
        assert.ok(check({ x, y, z }), `${text} fails ${check}`);
    });
}

/** @param {Page} page */
const yourCorrections = (page) => page.locator("#scores .you td").nth(2);

test("honest running and jumping on a slow network is not corrected, but cheats are", () =>
    play(async (page) => {
        await page.getByLabel("Round trip").fill("300");
        await shows(page.locator("#latency-text"), /^300 ms$/);
        await page.getByLabel("Round trip").blur();
        await page.keyboard.down("s");
        await page.keyboard.down("Space");
        await reaches(page, ({ y }) => y > 1.3);
        await reaches(page, ({ z }) => z === 19.6);
        await page.keyboard.up("Space");
        await reaches(page, ({ y }) => y === 0.9);
        await shows(page.locator("#scores"), /^([^\t]+\t\d+\t0\s*){3}$/);

        await page.getByLabel("Wall cheat").check();
        await shows(page.locator("#verdicts"), /You went through a wall \(blocked\)/);
        await shows(yourCorrections(page), /^[1-9]/);
        await reaches(page, ({ z }) => z > 19.5 && z < 19.8);

        await page.keyboard.up("s");
        await page.getByLabel("Wall cheat").uncheck();
        await page.getByLabel("Speed cheat").check();
        // A page that draws slowly is only late at first, so run to and fro.
        await eventually(async () => {
            const isInEast = parseFloat(await page.locator("#position").innerText()) > 0;
            await page.keyboard.press(isInEast ? "a" : "d", { delay: 1000 });
            assert.match(
                await page.locator("#verdicts").innerText(),
                /You ran too fast \(too_fast\)/,
            );
        });

        await page.getByLabel("Wall cheat").check();
        await page.keyboard.down("s");
        await page.mouse.move(500, 300);
        await page.mouse.down();
        await shows(page.locator("#verdicts"), /Shot refused: .* \(bad_origin\)/);
    }));

/**
 * Runs in the page. Joins as one more player, who sends only `texts`, and gives its id.
 * @param {string[]} texts
 * @returns {Promise<string>}
 */
function joinByHand(texts) {
    const socket = new WebSocket(location.origin.replace("http", "ws"));
    socket.onopen = () => texts.forEach((text) => socket.send(text));
    return new Promise((resolve) => {
        socket.addEventListener("message", ({ data }) => resolve(JSON.parse(data).id), {
            once: true,
        });
    });
}

test("a click shoots another player, after bad messages from a third", () =>
    play(async (page) => {
        const unreadable = '{"type":"move","to":["\\ud800",1e999],"epoch":{}}';
        await page.evaluate(joinByHand, [
            unreadable,
            '{"type":"shot","origin":[],"direction":[]}',
            '{"type":"throw","target":[1e999,"x"]}',
            "{",
        ]);
        const target = await page.evaluate(joinByHand, []);
        const tag = page.locator(".tag", { hasText: target });
        await tag.waitFor();
        // A tag's anchor is its player's centre. A bot may cross the line, so keep trying.
        await eventually(async () => {
            const [x, y] = await tag.evaluate((/** @type {HTMLElement} */ element) => [
                element.offsetLeft,
                element.offsetTop,
            ]);
            await page.mouse.click(x, y);
            assert.match(
                await page.locator("#verdicts").innerText(),
                RegExp(`You hit ${target}, rewound [1-9]\\d\\d ms`),
            );
        });
        await shows(page.locator("#scores .you"), /^you\t[1-9]/);
    }));

test("a wallhack finds no one behind a block, a grenade is thrown, and the viewer is linked", () =>
    play(async (page) => {
        await page.getByLabel("Wallhack").check();
        await shows(page.locator("#revealed"), /nothing to reveal/);
        await eventually(async () => {
            const [hidden, tags] = await page.evaluate(() =>
                [".unseen", ".tag"].map((kind) => document.querySelectorAll(kind).length),
            );
            assert.ok(hidden > 0 && hidden + tags === 3);
        });

        await page.mouse.move(500, 320);
        await page.keyboard.press("g");
        await shows(page.locator("#verdicts"), /Your grenade hit you/);
        const link = page.getByRole("link", { name: "viewer" });
        assert.equal(await link.getAttribute("href"), `${collidedUrl}#worlds/arena`);
    }));

test("a port in use is named, with the cure", () => {
    const busy = { ...env, PORT: new URL(gameUrl).port };
    const { status, stderr } = spawnSync(process.execPath, [DEMO], { env: busy, timeout: 60_000 });
    assert.equal(status, 1);
    assert.match(String(stderr), /already in use.*make demo PORT=/);
});

test("the page needs nothing from outside, and Ctrl-C stops both servers", () =>
    play(async (page) => {
        const loaded = await page.evaluate(() =>
            performance.getEntriesByType("resource").map(({ name }) => name),
        );
        assert.deepEqual(new Set(loaded.map((url) => new URL("/", url).href)), new Set([gameUrl]));
        assert.ok((await fetch(`${collidedUrl}healthz`)).ok);
        demo.kill("SIGINT");
        assert.deepEqual(await exited, [0, null]);
        await assert.rejects(fetch(`${collidedUrl}healthz`));
        await shows(page.getByRole("status"), /The game server has gone/);
    }));

// Level files that are dropped on the viewer, and what it asks about them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { eventually, shows, startBrowser, withPage } from "./support/browser.mjs";
import { ROOT, startServer } from "./support/server.mjs";
import { centreOf, colourAt } from "./support/viewer.mjs";

/** @import { Page } from "playwright-core" */

const SQUARE = "o deck\nusemtl <b>oak\nv -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\nf 4 3 2 1\n";
const MAP = `<map orientation="orthogonal" width="3" height="3" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="1"/>
<layer id="1" name="&lt;b&gt;rock, a+b" width="3" height="3"><data encoding="csv">1,0,0,0,0,0,1,1,1</data></layer>
<objectgroup id="2" name="ladders"><object id="1" x="0" y="16" width="8" height="16"/></objectgroup>
</map>`;
const ZIPPER = `import json, sys, zipfile
with zipfile.ZipFile(sys.stdout.buffer, "w") as archive:
    for name, text in json.load(sys.stdin).items():
        archive.writestr(name, text)`;

const [browser, server] = await Promise.all([startBrowser(), startServer()]);
after(() => Promise.all([browser.close(), server.stop()]));

/** @param {Record<string, string>} files */
function zipOf(files) {
    return execFileSync("python3", ["-c", ZIPPER], { input: JSON.stringify(files) });
}

/**
 * @param {Page} page
 * @param {Record<string, string | Buffer>} files
 */
async function drop(page, files) {
    const listed = Object.entries(files).map(([name, content]) => ({
        name,
        bytes: [...Buffer.from(content)],
    }));
    const dataTransfer = await page.evaluateHandle((each) => {
        const transfer = new DataTransfer();
        each.forEach(({ name, bytes }) =>
            transfer.items.add(new File([new Uint8Array(bytes)], name)),
        );
        return transfer;
    }, listed);
    await page.dispatchEvent("body", "dragover", { dataTransfer });
    await page.getByText("Drop the level to load it").waitFor();
    await page.dispatchEvent("body", "drop", { dataTransfer });
}

/** @param {Page} page */
function confirm(page) {
    return page.getByRole("button", { name: "Load", exact: true }).click();
}

/** @param {string} name */
async function sizeOfMesh(name) {
    return (await server.call(`GET /v1/meshes/${name}`)).bounds.max;
}

test("a dropped mesh becomes a world, and each refused file is reported", () =>
    withPage(browser, `${server.url}/#worlds`, async (page) => {
        const reports = page.locator("#file-reports");
        await shows(page.locator("#world-message"), /There are no worlds yet/);
        await drop(page, { "<b>.txt": "no faces", "My Floor.obj": SQUARE, "b.obj": "f 1 2 3" });
        await shows(
            reports,
            /b\.obj was not loaded\. \w+[^]*<b>\.txt was not loaded\. \w+[^]*the mesh My-Floor, with 2 triangles/,
        );
        await shows(page.locator("#world-name"), /^My-Floor$/);
        const middle = await centreOf(page.locator("#world-stage"));
        await eventually(async () => assert.equal(await colourAt(page, middle), "blue"));
        await page.mouse.click(middle.x, middle.y);
        await shows(
            page.locator("#tool-result"),
            /My-Floor \(node deck, material <b>oak, triangle \d, from the back\) at \[0, 0, 0\]/,
        );

        await page.getByLabel("Add it to this world").check();
        await page.getByLabel("scale").fill("2");
        await drop(page, { "My Floor.obj": SQUARE });
        await shows(page.locator("#bodies"), /My-Floor\s+mesh\s+My-Floor-2\s+mesh/);
        assert.deepEqual(await sizeOfMesh("My-Floor-2"), [10, 0, 10]);
    }));

test("it asks which file of a ZIP to read, and how large a heightmap is", () =>
    withPage(browser, `${server.url}/#worlds`, async (page) => {
        const reports = page.locator("#file-reports");
        const width = page.getByLabel("Width, along X");
        const png = await readFile(join(ROOT, "tests/fuzz/seeds/mesh_heightmap/grey16.png"));
        const zip = zipOf({ "a.obj": SQUARE, "in here/b+.obj": SQUARE.replaceAll("5", "7") });
        await drop(page, {
            "two.zip": zip,
            "no.png": png,
            "hill.png": png,
            "flat.r16": Buffer.alloc(18),
        });
        await page.locator("#file-fields select").selectOption("in here/b+.obj");
        await confirm(page);
        await shows(page.locator("#file-title"), /no\.png/);
        await page.getByRole("button", { name: "Cancel" }).click();

        await shows(page.locator("#file-title"), /hill\.png/);
        await page.getByLabel("Depth, along Z").fill("30");
        await width.fill("-1");
        await confirm(page);
        await shows(page.locator("#file-complaint"), /size/);
        await width.fill("20");
        await confirm(page);
        await shows(page.locator("#file-title"), /flat\.r16/);
        await confirm(page);

        await shows(
            reports,
            /^no\.png was not loaded\. It was cancelled[^]*two[^]*hill[^]*flat, with 8 triangles/,
        );
        assert.deepEqual(await sizeOfMesh("two"), [7, 0, 7]);
        const [x, , z] = await sizeOfMesh("hill");
        assert.deepEqual([x, z].map(Math.round), [20, 30]);
    }));

test("it asks what a Tiled map's layers are, and shows it with Y down", () =>
    withPage(browser, `${server.url}/#worlds`, async (page) => {
        await drop(page, {
            "cave.tmx": MAP,
            "maps.zip": zipOf({ "a.tmx": MAP.replace("rock", "other"), "b.tmx": MAP }),
        });
        await confirm(page);
        await shows(page.locator("#file-complaint"), /layer/);
        await page.getByLabel("<b>rock, a+b").selectOption("solid");
        await page.getByLabel("ladders").selectOption("climb");
        await page.getByLabel("Gravity").fill("900");
        await confirm(page);
        await shows(page.locator("#file-reports"), /Made the world cave, with 2 bodies/);
        const { gravity, bodies } = await server.call("GET /v1/worlds/cave");
        assert.deepEqual([gravity, bodies[0].climb], [[0, 900], 90]);

        await shows(page.locator("#file-question"), /holds several/);
        await page.locator("#file-fields select").selectOption("b.tmx");
        await confirm(page);
        await page.getByLabel("<b>rock, a+b").selectOption("solid");
        await confirm(page);
        await shows(page.locator("#world-name"), /^maps$/);
        const middle = await centreOf(page.locator("#world-stage"));
        await page.mouse.click(middle.x + 130, middle.y);
        await page.mouse.click(middle.x + 130, middle.y + 150);
        await shows(
            page.locator("#tool-result"),
            /hit tiles-1 \(cell \[2, 2\]\) at \[[\d.]+, 32\]/,
        );
        assert.equal(await page.locator("b").count(), 0);
    }));

// Drives the Chromium found on PATH, or the one that CHROMIUM names, with WebGL drawn in software.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { chromium } from "playwright-core";

/** @import { Browser, Locator, Page } from "playwright-core" */

const PATIENCE = 60_000; // milliseconds; only a failing test waits this long
const LONGEST_REST = 150; // milliseconds between two tries of a check

const SCREEN = { viewport: { width: 1200, height: 720 }, deviceScaleFactor: 0.5 };

// Playwright adds the flags that keep a browser from calling home. To smooth edges in software
// costs more than all other drawing.
const FLAGS = [
    "--disable-quic",
    "--disable-gpu",
    "--enable-unsafe-swiftshader",
    "--webgl-antialiasing-mode=none",
    "--webgl-msaa-sample-count=0",
];

// The shell has no windows or profiles to set up, so it starts and opens pages much sooner.
const PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

function findChromium() {
    const folders = (process.env.PATH ?? "").split(delimiter);
    const candidates = PROGRAMS.flatMap((name) => folders.map((folder) => join(folder, name)));
    const found = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
    assert.ok(found, "There is no chromium on PATH. Install it, or set CHROMIUM to its path.");
    return found;
}

export function startBrowser() {
    return chromium.launch({ executablePath: findChromium(), args: FLAGS });
}

/**
 * Collects uncaught errors, and what the page logs as errors, which includes breaches of its
 * content security policy. An error status alone is no fault, since a page may expect one.
 * @param {Page} page
 */
function watchFaults(page) {
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    page.on("console", (message) => {
        if (message.type() === "error" && !message.text().startsWith("Failed to load resource")) {
            faults.push(message.text());
        }
    });
    return faults;
}

/**
 * Opens a page with storage of its own, runs `use` and closes it. A fault in the page fails it.
 * @param {Browser} browser
 * @param {string} url
 * @param {(page: Page) => Promise<void>} use
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function withPage(browser, url, use, options) {
    const page = await browser.newPage({ ...SCREEN, ...options });
    const faults = watchFaults(page);
    page.setDefaultTimeout(PATIENCE);
    try {
        await page.goto(url);
        await use(page);
    } finally {
        await page.close();
        assert.deepEqual(faults, [], "faults in the page");
    }
}

/**
 * Repeats a check until it stops throwing, and gives its result.
 * @template T
 * @param {() => T | Promise<T>} check
 * @returns {Promise<T>}
 */
export async function eventually(check) {
    const deadline = Date.now() + PATIENCE;
    for (let rest = 25; ; rest = Math.min(1.5 * rest, LONGEST_REST)) {
        try {
            return await check();
        } catch (error) {
            if (Date.now() > deadline) {
                throw error;
            }
            await pause(rest);
        }
    }
}

/**
 * Waits until an element is visible and its text matches.
 * @param {Locator} locator
 * @param {RegExp} pattern
 */
export async function shows(locator, pattern) {
    await locator.waitFor();
    await eventually(async () => assert.match(await locator.innerText(), pattern));
}

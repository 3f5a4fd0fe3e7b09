// Looks at what the viewer draws: the marks over a scene, and the pixels under them.
import assert from "node:assert/strict";
import { eventually } from "./browser.mjs";

/** @import { Locator, Page } from "playwright-core" */

/**
 * @param {Page} page
 * @param {string} text
 */
export function markNamed(page, text) {
    return page.locator("main:not([hidden]) .overlay").getByText(text, { exact: true });
}

/**
 * Marks are made afresh for each frame, so one may vanish while it is measured.
 * @param {Locator} locator
 */
export function centreOf(locator) {
    return eventually(async () => {
        const box = await locator.boundingBox();
        assert.ok(box, "it is on the page");
        return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    });
}

/**
 * The strongest channel of a pixel on the screen, or "dark" for the background.
 * @param {Page} page
 * @param {{x: number, y: number}} point
 */
export async function colourAt(page, point) {
    const png = await page.screenshot({
        clip: { x: point.x - 1, y: point.y - 1, width: 2, height: 2 },
    });
    const channels = await page.evaluate(
        async (bytes) => {
            const context = new OffscreenCanvas(1, 1).getContext("2d");
            context?.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
            return [...(context?.getImageData(0, 0, 1, 1).data ?? [])].slice(0, 3);
        },
        [...png],
    );
    const strongest = Math.max(...channels);
    return strongest < 85 ? "dark" : ["red", "green", "blue"][channels.indexOf(strongest)];
}

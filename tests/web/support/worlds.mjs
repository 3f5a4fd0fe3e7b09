// Opens the viewer on a world of a test's own.
import { shows, withPage } from "./browser.mjs";

/** @import { Browser, Page } from "playwright-core" */
/** @import { Server } from "./server.mjs" */

/**
 * A 2D mover with one hitbox.
 * @param {string} id
 * @param {number[]} position
 */
export function player(id, position) {
    const hitboxes = { type: "compound", shapes: [{ type: "circle", name: "head", radius: 0.4 }] };
    return {
        id,
        position,
        shape: { type: "circle", radius: 0.5 },
        hitboxes,
        mover: { max_speed: 10 },
    };
}

/**
 * @param {Browser} browser
 * @param {Server} server
 */
export function watcherOf(browser, server) {
    /**
     * @param {string} name
     * @param {object} world
     * @param {(page: Page, tick: (body: object) => Promise<any>) => Promise<void>} use
     */
    return async (name, world, use) => {
        await server.call(`PUT /v1/worlds/${name}`, { durable: false, ...world });
        await withPage(browser, `${server.url}/#worlds/${name}`, async (page) => {
            await shows(page.locator("#world-link"), /live/);
            await use(page, (body) => server.call(`POST /v1/worlds/${name}/tick`, body));
        });
    };
}

/**
 * The points of each solid line of one colour over the scene, in the window's pixels.
 * @param {Page} page
 * @param {string} tone
 */
export function linesIn(page, tone) {
    return page.locator("#world-stage").evaluate((stage, selector) => {
        const { left, top } = stage.getBoundingClientRect();
        const lines = /** @type {SVGPolylineElement[]} */ ([...stage.querySelectorAll(selector)]);
        return lines.map((line) =>
            [...line.points].map(({ x, y }) => ({ x: left + x, y: top + y })),
        );
    }, `.line.tone-${tone} polyline`);
}

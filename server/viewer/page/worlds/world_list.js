// The list of the server's worlds, which is asked for again and again while it is on show.
import { fetchJson, messageOf, statusOf } from "../api.js";
import { byId, element, fill, say } from "../dom.js";
import { counted } from "../format.js";
import { startTimeout } from "../timeout.js";

/** @import { WorldSummary } from "../wire.js" */

const MOST_WORLDS = 1000;
const REFRESH_MILLISECONDS = 2000;
const PATIENCE_MILLISECONDS = 3000;

/**
 * @param {WorldSummary} world
 * @param {string} chosen
 */
function rowOf({ name, dimensions, body_count }, chosen) {
    const size = counted(body_count, "body", "bodies");
    const ariaCurrent = name === chosen ? "true" : null;
    return element(
        "a",
        { className: "row", href: `#worlds/${name}`, title: name, ariaCurrent },
        element("span", {}, name),
        element("span", { className: "aside" }, `${dimensions}D · ${size}`),
    );
}

/**
 * @param {{worlds: WorldSummary[], next: string | null}} page
 * @param {string} chosen
 */
function showPage({ worlds, next }, chosen) {
    const list = byId("worlds");
    const fresh = element("div", {}, ...worlds.map((world) => rowOf(world, chosen)));
    // Rows that are still right stay, so that the one with the focus keeps it.
    if (!element("div", {}, ...list.cloneNode(true).childNodes).isEqualNode(fresh)) {
        fill(list, ...fresh.children);
    }
    const more = `These are the first ${MOST_WORLDS}. Open another as #worlds/NAME.`;
    say(byId("worlds-note"), worlds.length === 0 ? "None yet." : next ? more : "");
}

/**
 * @param {string} chosen
 * @param {{listed: (names: string[]) => void, failed: (message: string) => void}} listener
 * @param {AbortSignal} signal
 */
export async function keepListing(chosen, listener, signal) {
    const fail = (/** @type {string} */ message) => {
        fill(byId("worlds"));
        say(byId("worlds-note"), "They cannot be listed.");
        listener.failed(message);
    };
    while (!signal.aborted) {
        const endWait = startTimeout(PATIENCE_MILLISECONDS, () =>
            fail("The server does not answer."),
        );
        try {
            const page = await fetchJson(`/v1/worlds?limit=${MOST_WORLDS}`, { signal });
            showPage(page, chosen);
            listener.listed(page.worlds.map((/** @type {WorldSummary} */ world) => world.name));
        } catch (error) {
            if (signal.aborted) {
                return;
            }
            fail(messageOf(error));
            if ([401, 403].includes(statusOf(error))) {
                return;
            }
        } finally {
            endWait();
        }
        await new Promise((resolve) => setTimeout(resolve, REFRESH_MILLISECONDS));
    }
}

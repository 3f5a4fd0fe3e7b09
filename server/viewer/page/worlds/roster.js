// Chooses the bodies to draw, when a world has too many for all of them.
import { toneOf } from "./roles.js";

/** @import { Body } from "../wire.js" */

/** Each body costs a call to the graphics card in every frame. */
const MOST_BODIES = 3000;

/** From the first to be drawn to the last. An active body is one that came or moved on show. */
const RANKS = ["chosen", "a", "level", "active", "trigger", "prop"];

export class Roster {
    /** @type {Set<string>} */
    ids = new Set();

    /** @type {Map<string, number>} Those that took their rank last come last. */
    #ranks = new Map();

    #isFirst = true;

    /**
     * Gives whether `ids` may have changed.
     * @param {Iterable<string>} changed
     * @param {Map<string, Body>} bodies
     * @param {string | undefined} chosen
     */
    update(changed, bodies, chosen) {
        let isReordered = false;
        for (const id of changed) {
            const body = bodies.get(id);
            const rank = body && this.#rankOf(body, chosen);
            if (rank !== this.#ranks.get(id)) {
                isReordered = true;
                this.#ranks.delete(id);
                if (rank !== undefined) {
                    this.#ranks.set(id, rank);
                }
            }
        }
        this.#isFirst = false;
        if (isReordered) {
            this.#choose();
        }
        return isReordered;
    }

    /**
     * @param {Body} body
     * @param {string | undefined} chosen
     */
    #rankOf(body, chosen) {
        const own = RANKS.indexOf(body.id === chosen ? "chosen" : toneOf(body));
        return this.#isFirst ? own : Math.min(own, RANKS.indexOf("active"));
    }

    /** Within a rank, the newest go first. */
    #choose() {
        const byRank = RANKS.map(() => /** @type {string[]} */ ([]));
        this.#ranks.forEach((rank, id) => byRank[rank].push(id));
        const inOrder = byRank.flatMap((ids) => ids.slice(-MOST_BODIES).reverse());
        this.ids = new Set(inOrder.slice(0, MOST_BODIES));
    }
}

// Counts the bodies that use each stored mesh. The server lets only an unused one be replaced.
import { meshesOf } from "../scene/stored_meshes.js";

/** @import { Body } from "../wire.js" */

/** @param {(Body | undefined)[]} bodies */
function meshesIn(bodies) {
    return bodies.flatMap((body) => [...meshesOf(body?.shape), ...meshesOf(body?.hitboxes)]);
}

export class MeshUse {
    /** @type {Map<string, number>} */
    #counts = new Map();

    /**
     * Gives the meshes that come into use or fall out of it, of which no copy can be trusted.
     * @param {(Body | undefined)[]} before
     * @param {(Body | undefined)[]} after
     */
    replace(before, after) {
        const [dropped, taken] = [before, after].map(meshesIn);
        const fresh = taken.filter((name) => !this.#counts.has(name));
        taken.forEach((name) => this.#add(name, 1));
        dropped.forEach((name) => this.#add(name, -1));
        return [...fresh, ...dropped.filter((name) => !this.#counts.has(name))];
    }

    /**
     * @param {string} name
     * @param {number} change
     */
    #add(name, change) {
        const count = (this.#counts.get(name) ?? 0) + change;
        if (count > 0) {
            this.#counts.set(name, count);
        } else {
            this.#counts.delete(name);
        }
    }
}

// Copies of the stored meshes that the playground's shapes name. No world holds these, so anyone
// may store, replace or delete one at any time.
import { messageOf, route, send, statusOf } from "../api.js";
import { MOST_SAMPLES_ACROSS } from "../scene/terrain.js";

/** @import { Shape } from "../wire.js" */

/**
 * @typedef {object} Copy
 * @property {string} [summary] The server's text.
 * @property {string} [geometry] The server's text.
 * @property {number} [due] When to compare the geometry again.
 * @property {number} edition Differs whenever the geometry does.
 * @property {string} note Why it is not drawn.
 * @property {boolean} isBusy
 */

/**
 * A replacement may have the same summary, which only the whole geometry reveals. Between two
 * fetches of that, the server is left alone for this many times as long as one took.
 */
const REST = 20;

/**
 * A compound's parts are as they were typed, so they may be anything.
 * @param {Shape} shape
 * @returns {string[]}
 */
export function meshesNamedBy(shape) {
    const parts = Array.isArray(shape.shapes) ? shape.shapes : [shape];
    return parts.map((part) => part?.mesh).filter((name) => typeof name === "string");
}

/** @param {string} path */
async function fetchText(path) {
    return (await send(path)).text();
}

export class StoredMeshes {
    /** @type {Map<string, Copy>} */
    #copies = new Map();
    #editions = 0;

    /** @param {() => void} changed */
    constructor(changed) {
        this.changed = changed;
    }

    get notes() {
        return [...this.#copies.values()].map(({ note }) => note).filter(Boolean);
    }

    /**
     * Brings these up to date, and forgets all others.
     * @param {string[]} names
     */
    refresh(names) {
        const copyOf = (/** @type {string} */ name) =>
            this.#copies.get(name) ?? { edition: 0, note: "", isBusy: false };
        this.#copies = new Map(names.map((name) => [name, copyOf(name)]));
        this.#copies.forEach((copy, name) => copy.isBusy || this.#check(name, copy));
    }

    /** @param {Shape} shape */
    editionsOf(shape) {
        return meshesNamedBy(shape).map((name) => this.#copies.get(name)?.edition ?? 0);
    }

    /**
     * The shape with each name replaced by what it stands for, or by nothing while that is unknown.
     * @param {Shape} shape
     * @returns {Shape}
     */
    spelledOut(shape) {
        if (Array.isArray(shape?.shapes)) {
            return { ...shape, shapes: shape.shapes.map((part) => this.spelledOut(part)) };
        }
        if (shape?.mesh === undefined) {
            return shape;
        }
        const { mesh, ...rest } = shape;
        const text = this.#copies.get(mesh)?.geometry;
        if (!text) {
            return { type: "compound", shapes: [] };
        }
        const geometry = JSON.parse(text);
        return { ...rest, ...geometry, type: geometry.heights ? "heightfield" : "mesh" };
    }

    /**
     * @param {string} name
     * @param {Copy} copy
     */
    async #check(name, copy) {
        copy.isBusy = true;
        try {
            const path = route`/v1/meshes/${name}`;
            const summary = await fetchText(path);
            if (summary !== copy.summary) {
                Object.assign(copy, { summary, due: 0 });
                this.#change(copy, undefined, `Fetching the mesh ${name}…`);
            }
            const start = performance.now();
            if (start >= (copy.due ?? 0)) {
                const geometry = await fetchText(
                    `${path}/geometry?max_side=${MOST_SAMPLES_ACROSS}`,
                );
                copy.due = performance.now() + REST * (performance.now() - start);
                this.#change(copy, geometry, "");
            }
        } catch (error) {
            // The query's own refusal tells of a mesh that is not there.
            const note = `The mesh ${name} cannot be drawn. ${messageOf(error)}`;
            copy.due = 0;
            this.#change(copy, undefined, statusOf(error) === 404 ? "" : note);
        }
        copy.isBusy = false;
    }

    /**
     * @param {Copy} copy
     * @param {string | undefined} geometry
     * @param {string} note
     */
    #change(copy, geometry, note) {
        if (geometry !== copy.geometry || note !== copy.note) {
            Object.assign(copy, { geometry, note, edition: ++this.#editions });
            this.changed();
        }
    }
}

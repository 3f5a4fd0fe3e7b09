// Copies of stored meshes, each fetched once and shared by the objects that use it.
import { route, send } from "../api.js";
import { storedForm } from "./solid.js";
import { MOST_SAMPLES_ACROSS } from "./heightfield.js";

/** @import { Shape } from "../wire.js" */
/** @import { Form } from "./measures.js" */

/**
 * @typedef {object} Copy
 * @property {Promise<Form>} form
 * @property {string} [tag] Its ETag, unless it is on its way or being checked.
 */

/**
 * The names of the stored meshes that a shape uses. It may be as it was typed, so anything.
 * @param {Shape | null | undefined} shape
 * @returns {string[]}
 */
export function meshesOf(shape) {
    if (Array.isArray(shape?.shapes)) {
        return shape.shapes.flatMap(meshesOf);
    }
    return typeof shape?.mesh === "string" ? [shape.mesh] : [];
}

/**
 * @param {string} name
 * @param {string} [unless] The ETag of a copy that is held.
 */
function askFor(name, unless) {
    return send(`${route`/v1/meshes/${name}/geometry`}?max_side=${MOST_SAMPLES_ACROSS}`, {
        unless,
    });
}

export class StoredMeshes {
    /** @type {Map<string, Copy>} */
    #copies = new Map();

    /** @param {string} name */
    formOf(name) {
        return (this.#copies.get(name) ?? this.#take(name, askFor(name))).form;
    }

    /**
     * @param {string} name
     * @param {Promise<Form>} form
     */
    holds(name, form) {
        return this.#copies.get(name)?.form === form;
    }

    /** @param {string} name */
    forget(name) {
        this.#copies.delete(name);
    }

    /** Resolves once each mesh asked for so far has come, or failed to. */
    settled() {
        return Promise.allSettled([...this.#copies.values()].map(({ form }) => form));
    }

    /**
     * For meshes that no world holds, which may change at any time. All others are forgotten.
     * @param {string[]} names
     * @param {() => void} changed Called for each copy that turns out to be old.
     */
    recheck(names, changed) {
        for (const [name, copy] of this.#copies) {
            if (!names.includes(name)) {
                this.forget(name);
            } else if (copy.tag) {
                this.#recheck(name, copy, changed);
            }
        }
    }

    /**
     * @param {string} name
     * @param {Copy} copy
     * @param {() => void} changed
     */
    async #recheck(name, copy, changed) {
        const { tag } = copy;
        copy.tag = undefined;
        const reply = askFor(name, tag);
        const response = await reply.catch(() => undefined);
        if (response?.status === 304) {
            copy.tag = tag;
        } else if (this.holds(name, copy.form)) {
            this.#take(name, reply);
            changed();
        }
    }

    /**
     * A failure is not kept, so the next to ask tries again.
     * @param {string} name
     * @param {Promise<Response>} reply
     */
    #take(name, reply) {
        /** @type {Copy} */
        const copy = {
            form: reply.then(async (response) => {
                const form = storedForm(await response.json());
                copy.tag = response.headers.get("ETag") ?? undefined;
                return form;
            }),
        };
        copy.form.catch(() => this.holds(name, copy.form) && this.forget(name));
        this.#copies.set(name, copy);
        return copy;
    }
}

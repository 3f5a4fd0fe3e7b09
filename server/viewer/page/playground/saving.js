// Keeps what has been typed, in both dimensions, through a reload.
import { recall, remember } from "../storage.js";
import { READERS } from "./answers.js";
import { firstSetup } from "./setup.js";

/** @import { Setup } from "./setup.js" */

/** @typedef {{dimensions: number, setups: Record<number, Setup>}} Work */

const STORAGE_KEY = "collided-playground";

/**
 * Takes from what was saved only what has the form of the model: another release may have saved it.
 * @param {unknown} model
 * @param {unknown} saved
 * @returns {unknown}
 */
function fitted(model, saved) {
    if (Array.isArray(model)) {
        return model.map((item, index) => fitted(item, Object(saved)[index]));
    }
    if (typeof model === "object") {
        const members = Object.entries(model ?? {});
        return Object.fromEntries(
            members.map(([key, item]) => [key, fitted(item, Object(saved)[key])]),
        );
    }
    // JSON writes the NaN of an empty field as null.
    const value = saved === null ? NaN : saved;
    return typeof value === typeof model ? value : model;
}

/** @param {Work} work */
function isSound({ dimensions, setups }) {
    const areKnown = Object.values(setups).every(
        ({ query, a, b }) => query in READERS && a.choice in a.typed && b.choice in b.typed,
    );
    return areKnown && dimensions in setups;
}

/** @returns {Work} */
export function savedWork() {
    const first = { dimensions: 3, setups: { 2: firstSetup(2), 3: firstSetup(3) } };
    try {
        const work = /** @type {Work} */ (fitted(first, JSON.parse(recall(STORAGE_KEY))));
        return isSound(work) ? work : first;
    } catch {
        return first;
    }
}

/** @param {Work} work */
export function saveWork(work) {
    remember(STORAGE_KEY, JSON.stringify(work));
}

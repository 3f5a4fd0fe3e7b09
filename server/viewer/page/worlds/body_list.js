// The list of a world's bodies, with a search box, and the members of the one that is chosen.
import { byId, element, fill, inputById, say } from "../dom.js";
import { jsonBlock } from "../format.js";
import { toneOf } from "./roles.js";

/** @import { Body } from "../wire.js" */

const MOST_ROWS = 100;
const LONGEST_LIST = 32;
const LONGEST_ROW = 8;
const FIRST_ITEMS = 4;

/**
 * A copy with its long lists cut short, since a map's cells would stall the page.
 * @param {unknown} value
 * @returns {unknown}
 */
function abridged(value) {
    if (Array.isArray(value)) {
        const longest = typeof value[0] === "object" ? LONGEST_LIST : LONGEST_ROW;
        const rest = `… and ${value.length - FIRST_ITEMS} more`;
        return (value.length > longest ? [...value.slice(0, FIRST_ITEMS), rest] : value).map(
            abridged,
        );
    }
    if (typeof value !== "object" || value === null) {
        return value;
    }
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, abridged(item)]));
}

export class BodyList {
    /** @type {string | undefined} */
    chosen;

    /** @type {Map<string, Body>} */
    #bodies = new Map();

    /** @type {Body | undefined} */
    #detailed;

    /** What the rows show, so that they are left alone while bodies only move. */
    #listed = "";

    /** @param {(id: string | undefined) => void} changed Called when another body is chosen. */
    constructor(changed) {
        this.changed = changed;
        byId("body-search").oninput = () => this.refresh(this.#bodies);
    }

    /** @param {Map<string, Body>} bodies */
    refresh(bodies) {
        this.#bodies = bodies;
        const found = this.#search();
        const rows = found.slice(0, MOST_ROWS).map((body) => ({
            id: body.id,
            tone: toneOf(body),
            aside: body.layer === "default" ? body.shape.type : body.layer,
        }));
        const listed = JSON.stringify([rows, this.chosen]);
        if (listed !== this.#listed) {
            this.#listed = listed;
            fill(byId("bodies"), ...rows.map((row) => this.#rowOf(row)));
        }
        say(byId("bodies-note"), this.#noteOn(found.length));
        this.#showChosen();
    }

    /** @param {string | undefined} id */
    #choose(id) {
        this.chosen = id;
        this.refresh(this.#bodies);
        this.changed(id);
    }

    /** Stops at one more than can be listed. */
    #search() {
        const sought = inputById("body-search").value.toLowerCase();
        const found = [];
        for (const body of this.#bodies.values()) {
            const matches = `${body.id}\n${body.layer}`.toLowerCase().includes(sought);
            if (matches && found.push(body) > MOST_ROWS) {
                break;
            }
        }
        return found;
    }

    /** @param {number} found */
    #noteOn(found) {
        if (found === 0) {
            return this.#bodies.size ? "No id or layer holds that text." : "This world is empty.";
        }
        return found > MOST_ROWS ? `These are the first ${MOST_ROWS}. Search for the others.` : "";
    }

    #showChosen() {
        const body = this.#bodies.get(this.chosen ?? "");
        byId("chosen-body").hidden = !body;
        if (body && body !== this.#detailed) {
            fill(byId("body-members"), jsonBlock(abridged(body)));
        }
        this.#detailed = body;
    }

    /** @param {{id: string, tone: string, aside: string}} row */
    #rowOf({ id, tone, aside }) {
        const isChosen = id === this.chosen;
        const onclick = () => this.#choose(isChosen ? undefined : id);
        return element(
            "button",
            { type: "button", className: "row", title: id, ariaPressed: `${isChosen}`, onclick },
            element("span", { className: `swatch tone-${tone}` }, id),
            element("span", { className: "aside" }, aside),
        );
    }
}

// The table of a world's players, and the recent refusals of the one that is chosen.
import { arrange, byId, element, fill, inputById, say } from "../dom.js";
import { verdictRow } from "./verdict_list.js";

/** @import { MoverConduct, Refusal } from "../wire.js" */
/** @import { Verdict } from "./verdicts.js" */

const MOST_ROWS = 100;

/** @param {MoverConduct} mover */
function refusedClaims({ refused }) {
    return refused.too_fast + refused.blocked + refused.airborne;
}

/**
 * Lag is no offence, so it only settles ties.
 * @param {MoverConduct} first
 * @param {MoverConduct} second
 */
function worstFirst(first, second) {
    const offences = (/** @type {MoverConduct} */ each) => refusedClaims(each) + each.refused_shots;
    return offences(second) - offences(first) || second.late - first.late;
}

/**
 * @param {HTMLTableCellElement} cell
 * @param {number} count
 * @param {string} [tone] Of a count that is not zero.
 */
function showCount(cell, count, tone) {
    say(cell, count.toLocaleString("en"));
    cell.className = count > 0 && tone ? `tone-${tone}` : "";
}

/** Rows are kept from one refresh to the next, so that a click or the focus is never lost. */
export class PlayerTable {
    /** @type {Verdict | undefined} The refusal whose evidence is drawn. */
    pinned;

    /** @type {MoverConduct[]} */
    #movers = [];

    /** @type {Map<string, HTMLTableRowElement>} */
    #rows = new Map();

    /** @type {string | undefined} */
    #chosen;

    /** @type {Map<string, {verdict: Verdict, row: HTMLElement}>} By their JSON, newest first. */
    #refusals = new Map();

    /**
     * @param {(refusal: Refusal) => Verdict} explain
     * @param {{pinned: () => void, chosen: (id: string | undefined) => void}} listener
     * @param {AbortSignal} signal
     */
    constructor(explain, listener, signal) {
        this.explain = explain;
        this.listener = listener;
        byId("body-search").addEventListener("input", () => this.refresh(this.#movers), { signal });
        this.refresh([]);
    }

    /**
     * @param {MoverConduct[]} movers
     * @param {boolean} keepsOrder Leaves each row in its place, as the pointer is over them.
     */
    refresh(movers, keepsOrder = false) {
        this.#movers = movers;
        const sought = inputById("body-search").value.toLowerCase();
        const found = movers.filter(({ body }) => body.toLowerCase().includes(sought));
        const places = new Map(
            [...(keepsOrder ? this.#rows.keys() : [])].map((id, at) => [id, at]),
        );
        const placeOf = (/** @type {MoverConduct} */ { body }) => places.get(body) ?? MOST_ROWS;
        found.sort(
            (first, second) => placeOf(first) - placeOf(second) || worstFirst(first, second),
        );
        const listed = found.slice(0, MOST_ROWS);
        this.#rows = new Map(listed.map((mover) => [mover.body, this.#rowOf(mover)]));
        arrange(byId("players"), [...this.#rows.values()]);
        byId("player-table").hidden = listed.length === 0;
        say(byId("players-note"), this.#noteOn(found.length));
        this.#listRefusals();
    }

    unpin() {
        this.pinned = undefined;
        this.#listRefusals();
    }

    /** @param {number} found */
    #noteOn(found) {
        if (found === 0) {
            return this.#movers.length ? "No id holds that text." : "Nobody has claimed or shot.";
        }
        return found > MOST_ROWS ? `These are the worst ${MOST_ROWS}. Search for the others.` : "";
    }

    /** @param {string} id */
    #newRow(id) {
        const name = element("button", { type: "button", title: id }, id);
        const cells = [1, 2, 3, 4].map(() => element("td"));
        const onclick = () => this.#choose(id === this.#chosen ? undefined : id);
        return element("tr", { onclick }, element("th", { scope: "row" }, name), ...cells);
    }

    /** @param {MoverConduct} mover */
    #rowOf(mover) {
        const row = this.#rows.get(mover.body) ?? this.#newRow(mover.body);
        const [name, claims, refused, late, shots] = row.cells;
        const { too_fast, blocked, airborne } = mover.refused;
        name.children[0].ariaPressed = `${mover.body === this.#chosen}`;
        showCount(claims, mover.claims);
        showCount(refused, refusedClaims(mover), "bad");
        showCount(late, mover.late, "b");
        showCount(shots, mover.refused_shots, "bad");
        refused.title = `${too_fast} too fast, ${blocked} blocked, ${airborne} airborne`;
        shots.title = `of ${mover.shots}`;
        return row;
    }

    /** @param {string | undefined} id */
    #choose(id) {
        this.#chosen = id;
        this.pinned = undefined;
        this.refresh(this.#movers, true);
        this.listener.chosen(id);
        const [newest] = this.#refusals.values();
        this.#pin(newest?.verdict);
    }

    /** @param {Verdict | undefined} verdict */
    #pin(verdict) {
        this.pinned = verdict;
        this.#listRefusals();
        this.listener.pinned();
    }

    /** @param {Refusal} refusal */
    #entryOf(refusal) {
        const verdict = this.explain(refusal);
        const onclick = () => this.#pin(this.pinned === verdict ? undefined : verdict);
        return { verdict, row: verdictRow(verdict, onclick) };
    }

    /** The one that is drawn stays listed after the server has dropped it. */
    #listRefusals() {
        const recent = this.#movers.find(({ body }) => body === this.#chosen)?.recent ?? [];
        const before = this.#refusals;
        this.#refusals = new Map();
        for (const refusal of [...recent].reverse()) {
            const key = JSON.stringify(refusal);
            this.#refusals.set(key, before.get(key) ?? this.#entryOf(refusal));
        }
        for (const [key, entry] of before) {
            if (entry.verdict === this.pinned) {
                this.#refusals.set(key, entry);
            }
        }
        const entries = [...this.#refusals.values()];
        entries.forEach(({ verdict, row }) => (row.ariaPressed = `${verdict === this.pinned}`));
        arrange(
            byId("refusals"),
            entries.map(({ row }) => row),
        );
        byId("chosen-player").hidden = this.#chosen === undefined;
        byId("no-refusals").hidden = entries.length > 0;
        fill(byId("player-name"), this.#chosen);
    }
}

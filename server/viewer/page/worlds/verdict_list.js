// The list of a world's latest verdicts, and the choice of those whose evidence is drawn.
import { byId, element, inputById, say } from "../dom.js";
import { counted } from "../format.js";

/** @import { Move } from "../wire.js" */
/** @import { Verdict } from "./verdicts.js" */

const MOST_LISTED = 50;
const MOST_DRAWN = 3;
/** Evidence stays for this long on the world's own clock, so a world that stops keeps it. */
const SECONDS_DRAWN = 1.5;

/** @param {Verdict} verdict */
function isWanted({ kind }) {
    return inputById(`list-${kind}s`).checked;
}

/**
 * @param {Verdict} verdict
 * @param {() => void} onclick
 */
export function verdictRow(verdict, onclick) {
    return element(
        "button",
        { type: "button", className: `verdict tone-${verdict.tone}`, onclick },
        element("span", { className: "badge" }, verdict.badge),
        element("span", { className: "aside" }, verdict.when ?? `tick ${verdict.tick}`),
        element("span", { className: "words" }, verdict.text),
    );
}

/**
 * The last few of each sort, so that a hail of shots pushes out no refusal.
 * @param {Verdict[]} verdicts
 * @param {number} most
 * @param {Verdict} [kept] Stays whatever its age.
 */
function latestOf(verdicts, most, kept) {
    /** @type {Record<string, number>} */
    const counts = {};
    const isRecent = (/** @type {Verdict} */ { kind, isRefusal }) => {
        const sort = isRefusal ? `refused ${kind}` : kind;
        counts[sort] = (counts[sort] ?? 0) + 1;
        return counts[sort] <= most;
    };
    return [...verdicts]
        .reverse()
        .filter((each) => isRecent(each) || each === kept)
        .reverse();
}

export class VerdictList {
    /** @type {Verdict[]} Oldest first. */
    #verdicts = [];

    /** @type {Verdict[]} Those of the tick that is on show. */
    #shown = [];

    /** @type {Map<Verdict, HTMLElement>} */
    #rows = new Map();

    /** @type {Verdict | undefined} */
    #pinned;

    #moves = { accepted: 0, stale: 0, refused: 0 };

    /** @param {() => void} changed Called when the user changes what is to be drawn. */
    constructor(changed) {
        this.changed = changed;
        byId("verdict-kinds").onchange = changed;
        byId("refused-verdicts").replaceChildren();
        byId("other-verdicts").replaceChildren();
    }

    /**
     * @param {Verdict[]} verdicts
     * @param {Move[]} moves
     */
    add(verdicts, moves) {
        this.#verdicts = latestOf([...this.#verdicts, ...verdicts], MOST_LISTED, this.#pinned);
        for (const { accepted, reason } of moves) {
            const otherwise = reason === "stale" ? "stale" : "refused";
            this.#moves[accepted ? "accepted" : otherwise]++;
        }
    }

    /**
     * Catches up with what has been added.
     * @param {boolean} isHeld Leaves the rows alone, as the pointer is over them.
     */
    refresh(isHeld) {
        this.#shown = this.#verdicts;
        if (!isHeld) {
            this.#refreshRows();
        }
        const { accepted, stale, refused } = this.#moves;
        const waiting = this.#shown.some((verdict) => !this.#rows.has(verdict));
        const total = `${counted(accepted, "move")} accepted, ${refused} refused`;
        const held = "Held under the pointer. Move off for newer ones.";
        say(byId("move-counts"), waiting ? held : total + (stale ? `, ${stale} stale` : ""));
    }

    #refreshRows() {
        const kept = new Set([...this.#verdicts, this.#pinned]);
        for (const [verdict, row] of this.#rows) {
            if (!kept.has(verdict)) {
                row.remove();
                this.#rows.delete(verdict);
            }
        }
        for (const verdict of this.#verdicts.filter((each) => !this.#rows.has(each))) {
            const row = this.#rowOf(verdict);
            this.#rows.set(verdict, row);
            byId(verdict.isRefusal ? "refused-verdicts" : "other-verdicts").prepend(row);
        }
    }

    /**
     * Hides the rows of unwanted kinds, and gives the verdicts to draw.
     * @param {number} time
     */
    select(time) {
        for (const [verdict, row] of this.#rows) {
            row.hidden = !isWanted(verdict);
            row.ariaPressed = `${verdict === this.#pinned}`;
        }
        byId("no-verdicts").hidden = [...this.#rows.keys()].some(isWanted);
        if (this.#pinned && isWanted(this.#pinned)) {
            return [this.#pinned];
        }
        const fresh = this.#shown.filter((verdict) => verdict.time >= time - SECONDS_DRAWN);
        return latestOf(fresh.filter(isWanted), MOST_DRAWN);
    }

    unpin() {
        this.#pinned = undefined;
    }

    /** @param {Verdict} verdict */
    #rowOf(verdict) {
        const onclick = () => {
            this.#pinned = this.#pinned === verdict ? undefined : verdict;
            this.changed();
        };
        return verdictRow(verdict, onclick);
    }
}

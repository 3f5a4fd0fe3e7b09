// The list of a world's latest verdicts, and the choice of those whose evidence is drawn.
import { byId, element, inputById, say } from "../dom.js";
import { counted } from "../format.js";

/** @import { Move } from "../wire.js" */
/** @import { Verdict } from "./verdicts.js" */

const MOST_OF_A_KIND = 50;
const MOST_DRAWN = 4;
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

export class VerdictList {
    /** @type {Verdict[]} Oldest first. */
    #verdicts = [];

    /** @type {Map<Verdict, HTMLElement>} */
    #rows = new Map();

    /** @type {Verdict | undefined} */
    #pinned;

    #moves = { accepted: 0, stale: 0, refused: 0 };

    /** @param {() => void} changed Called when the user changes what is to be drawn. */
    constructor(changed) {
        this.changed = changed;
        byId("verdict-kinds").onchange = changed;
        byId("verdicts").replaceChildren();
    }

    /**
     * Kinds are capped apart, so that a hail of shots does not push a cheat off the list.
     * @param {Verdict[]} verdicts
     * @param {Move[]} moves
     */
    add(verdicts, moves) {
        const counts = { move: 0, shot: 0, trigger: 0 };
        this.#verdicts = [...this.#verdicts, ...verdicts]
            .reverse()
            .filter((each) => ++counts[each.kind] <= MOST_OF_A_KIND || each === this.#pinned)
            .reverse();
        for (const { accepted, reason } of moves) {
            const otherwise = reason === "stale" ? "stale" : "refused";
            this.#moves[accepted ? "accepted" : otherwise]++;
        }
    }

    /** Brings the rows up to date with what has been added. */
    refresh() {
        const kept = new Set(this.#verdicts);
        for (const [verdict, row] of this.#rows) {
            if (!kept.has(verdict)) {
                row.remove();
                this.#rows.delete(verdict);
            }
        }
        for (const verdict of this.#verdicts.filter((each) => !this.#rows.has(each))) {
            const row = this.#rowOf(verdict);
            this.#rows.set(verdict, row);
            byId("verdicts").prepend(row);
        }
        const { accepted, stale, refused } = this.#moves;
        const total = `${counted(accepted, "move")} accepted, ${refused} refused`;
        say(byId("move-counts"), stale ? `${total}, ${stale} stale` : total);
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
        const listed = [...this.#rows.keys()].filter(isWanted);
        byId("no-verdicts").hidden = listed.length > 0;
        if (this.#pinned && isWanted(this.#pinned)) {
            return [this.#pinned];
        }
        return listed.filter((verdict) => verdict.time >= time - SECONDS_DRAWN).slice(-MOST_DRAWN);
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

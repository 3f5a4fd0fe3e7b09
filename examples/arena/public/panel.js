// The page around the picture: settings, scores and verdicts.

/** @import { Frame, Player } from "./messages.js" */

const VERDICTS_SHOWN = 5;
/** @type {Record<string, string>} */
const REASONS = {
    too_fast: "ran too fast",
    blocked: "went through a wall",
    airborne: "stayed in the air too long",
};

/** @param {string} id */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {(tag: string, text: string | number, className?: string) => HTMLElement} */
export function make(tag, text, className = "") {
    return Object.assign(document.createElement(tag), { textContent: String(text), className });
}

export function settings() {
    return {
        roundTrip: element("latency").valueAsNumber,
        speedCheat: element("speed-cheat").checked,
        wallCheat: element("wall-cheat").checked,
    };
}

/** @param {string} text */
export function showStatus(text) {
    element("status").textContent = text;
}

/** @type {(text: string, kind: string) => void} */
function showVerdict(text, kind) {
    const list = element("verdicts");
    const newest = /** @type {HTMLElement | null} */ (list.firstElementChild);
    const times = newest?.textContent === text ? Number(newest.dataset.times) + 1 : 1;
    const line = make("li", text, kind);
    line.dataset.times = String(times);
    const older = [...list.children].slice(times > 1 ? 1 : 0, VERDICTS_SHOWN - 1);
    list.replaceChildren(line, ...older);
}

/** @type {(player: Player, isYou: boolean) => HTMLElement} */
function scoreRow({ id, hits, corrections }, isYou) {
    const row = make("tr", "", isYou ? "you" : "");
    row.append(
        make("td", isYou ? "you" : id),
        make("td", hits),
        make("td", corrections, corrections ? "corrected" : ""),
    );
    return row;
}

/** @type {(frame: Frame, you: Player) => void} */
export function showFrame({ players, corrections, tracers }, you) {
    element("latency-text").textContent = `${settings().roundTrip} ms`;
    element("position").textContent = you.position.map((value) => value.toFixed(1)).join(", ");
    element("scores").replaceChildren(...players.map((player) => scoreRow(player, player === you)));
    for (const { id, reason } of corrections) {
        const who = id === you.id ? "You" : id;
        showVerdict(`${who} ${REASONS[reason] ?? "broke a rule"} (${reason})`, "corrected");
    }
    for (const { shooter, victim, rewind } of tracers) {
        if (victim && shooter === you.id) {
            showVerdict(`You hit ${victim}, rewound ${Math.round(rewind * 1000)} ms`, "hit");
        } else if (victim === you.id) {
            showVerdict(`${shooter} hit you`, "hurt");
        }
    }
}

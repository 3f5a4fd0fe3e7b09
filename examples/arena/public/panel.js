// The page around the picture: settings, scores and verdicts.

/** @import { Frame, News, Score } from "./messages.js" */
/** @import { Network } from "./network.js" */

const VERDICTS_SHOWN = 5;
const SCORES_SHOWN = 8;
const STALL_MILLISECONDS = 1500;
/** @type {Record<string, string>} */
const REASONS = {
    too_fast: "ran too fast",
    blocked: "went through a wall",
    airborne: "stayed in the air too long",
    bad_origin: "you could not have fired from there",
    unexposed: "no one could have seen you fire",
    reloading: "it came too soon after the last",
};

/** @param {string} id */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {(tag: string, text: string | number, className?: string) => HTMLElement} */
export function make(tag, text, className = "") {
    return Object.assign(document.createElement(tag), { textContent: String(text), className });
}

export function settings() {
    return {
        speedCheat: element("speed-cheat").checked,
        wallCheat: element("wall-cheat").checked,
        wallhack: element("wallhack").checked,
    };
}

/** @type {Network} */
export const network = {
    roundTrip: () => element("latency").valueAsNumber,
    stall: Promise.resolve(),
};

element("stall").addEventListener("click", () => {
    network.stall = new Promise((resolve) => setTimeout(resolve, STALL_MILLISECONDS));
});

// On a small screen the settings would cover the game.
const roomy = matchMedia("(min-width: 701px) and (min-height: 480px)");
const foldSettings = () => element("settings").toggleAttribute("open", roomy.matches);
roomy.addEventListener("change", foldSettings);
foldSettings();

/** @param {string | undefined} address */
export function linkToViewer(address) {
    element("viewer").hidden = !address;
    element("viewer").setAttribute("href", address ?? "");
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

/** @type {(hit: Extract<News, {type: "hit"}>, yourId: string) => string} */
function describeHit({ attacker, victim, rewind }, yourId) {
    if (attacker !== yourId) {
        return rewind === undefined ? `${attacker}'s grenade hit you` : `${attacker} hit you`;
    }
    if (rewind === undefined) {
        return `Your grenade hit ${victim === yourId ? "you" : victim}`;
    }
    return `You hit ${victim}, rewound ${Math.round(rewind * 1000)} ms`;
}

/** @type {(news: News, yourId: string) => void} */
function showNews(news, yourId) {
    if (news.type === "correction" && news.late) {
        showVerdict(`Your moves came late, which is no offence (${news.reason})`, "late");
    } else if (news.type === "correction") {
        showVerdict(`You ${REASONS[news.reason]} (${news.reason})`, "corrected");
    } else if (news.type === "refusal") {
        const why = REASONS[news.reason] ?? "it made no sense";
        showVerdict(`Shot refused: ${why} (${news.reason})`, "corrected");
    } else if (news.type === "hit") {
        showVerdict(describeHit(news, yourId), news.victim === yourId ? "hurt" : "hit");
    }
}

/** @type {(score: Score, kind: string) => HTMLElement} */
function scoreRow({ id, hits, offences }, kind) {
    const row = make("tr", "", kind);
    row.append(
        make("td", kind === "you" ? "you" : id),
        make("td", hits),
        make("td", offences, offences ? "corrected" : ""),
    );
    return row;
}

/** @type {(hidden: number, others: number) => string} */
function wallhackReport(hidden, others) {
    return hidden === 0
        ? "Wallhack: everyone is in view, or nearly. Go behind a block."
        : `Wallhack: nothing to reveal. Your browser was not told where ${hidden} of ${others} are.`;
}

/** @param {Frame} frame */
export function showFrame({ you, others, scores, news }) {
    const known = new Set([you, ...others].map(({ id }) => id));
    const listed = scores.filter(({ id }, index) => index < SCORES_SHOWN || id === you.id);
    const rows = listed.map((score) =>
        scoreRow(score, score.id === you.id ? "you" : known.has(score.id) ? "" : "unseen"),
    );
    if (listed.length < scores.length) {
        const rest = make("tr", "");
        rest.append(make("td", `and ${scores.length - listed.length} more`));
        rows.push(rest);
    }
    element("scores").replaceChildren(...rows);
    element("latency-text").textContent = `${network.roundTrip()} ms`;
    element("position").textContent = you.position.map((value) => value.toFixed(1)).join(", ");
    element("revealed").textContent = settings().wallhack
        ? wallhackReport(scores.length - known.size, scores.length - 1)
        : "";
    news.forEach((item) => showNews(item, you.id));
}

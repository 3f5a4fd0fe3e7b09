// The worlds view: a list to pick from, and the picked world live, or the reason that it is not.
import { curlCommand } from "../api.js";
import { byId, element, fill, inputById } from "../dom.js";
import { Stage } from "../scene/stage.js";
import { acceptLevelFiles } from "./file_drop.js";
import { Framing } from "./framing.js";
import { followWorld } from "./stream.js";
import { Watch } from "./watch.js";
import { keepListing } from "./world_list.js";

/** @import { World } from "../wire.js" */

const BROKEN = "reconnecting";
const FIRST_WORLD = {
    bodies: [{ id: "crate", shape: { type: "box", half_extents: [1, 1, 1] } }],
};

/**
 * Shows a message in place of a world.
 * @param {string} headline
 * @param {string} text
 * @param {string} [command]
 */
function showInstead(headline, text, command) {
    byId("worlds-view").classList.add("vacant");
    const card = byId("world-message");
    const content = [element("h2", {}, headline), element("p", {}, text)];
    if (card.textContent !== headline + text + (command ?? "")) {
        fill(card, ...content, command && element("pre", {}, command));
    }
}

/** @param {string[]} names */
function inviteChoice(names) {
    if (names.length === 1) {
        location.replace(`#worlds/${names[0]}`);
    } else if (names.length > 1) {
        showInstead("Pick a world", "Choose one from the list to watch it live.");
    } else {
        const text = "Drop a level file here to make one from it, or create one like this:";
        showInstead(
            "There are no worlds yet",
            text,
            curlCommand("PUT", "/v1/worlds/first", FIRST_WORLD),
        );
    }
}

export class Worlds {
    #framing = new Framing(new Stage(byId("world-stage")));
    #visit = new AbortController();
    #name = "";

    /** Why what is on show may no longer be so. It is empty while the world is live. */
    #trouble = "";

    /** @type {Watch | undefined} */
    #watch;

    constructor() {
        acceptLevelFiles(() => (this.#watch ? this.#name : ""));
        byId("world-fit").addEventListener("click", () => this.#watch?.frame());
        byId("pause").addEventListener("change", () => this.#showLink(this.#trouble));
    }

    /** @param {string} name */
    enter(name) {
        this.#visit = new AbortController();
        this.#name = name;
        const { signal } = this.#visit;
        const ignore = () => {};
        const failed = (/** @type {string} */ why) => showInstead("No worlds to show", why);
        const listener = name
            ? { listed: ignore, failed: ignore }
            : { listed: inviteChoice, failed };
        showInstead("Connecting…", "");
        keepListing(name, listener, signal);
        if (name) {
            /** @type {import("./stream.js").Follower} */
            const follower = {
                snapshot: (world) => this.#begin(world),
                tick: (tick) => this.#watch?.apply(tick),
                answering: (isAnswering) => this.#answering(isAnswering),
                broke: (message, status) => this.#broke(message, status),
            };
            followWorld(name, follower, signal);
        }
    }

    leave() {
        this.#visit.abort();
        this.#endWatch();
    }

    #endWatch() {
        this.#watch?.end();
        this.#watch = undefined;
    }

    /** @param {World} world */
    #begin(world) {
        this.#endWatch();
        byId("worlds-view").classList.remove("vacant");
        inputById("pause").checked = false;
        byId("y-down-label").hidden = world.dimensions !== 2;
        fill(byId("world-name"), this.#name);
        this.#showLink("");
        this.#framing.begin(this.#name, world);
        this.#watch = new Watch(this.#framing, this.#name, world);
    }

    /** @param {string} trouble */
    #showLink(trouble) {
        const [tone, text] = inputById("pause").checked ? ["b", "paused"] : ["good", "live"];
        if (trouble !== this.#trouble) {
            this.#watch?.tools.reset();
        }
        this.#trouble = trouble;
        fill(byId("world-link"), trouble || text).className =
            `swatch tone-${trouble ? "bad" : tone}`;
        byId("worlds-view").classList.toggle("stale", trouble !== "");
    }

    /**
     * After a break, only a new snapshot makes the view live again.
     * @param {boolean} isAnswering
     */
    #answering(isAnswering) {
        if (!this.#watch) {
            showInstead(isAnswering ? "Connecting…" : "The server does not answer", "");
        } else if (this.#trouble !== BROKEN) {
            this.#showLink(isAnswering ? "" : "the server does not answer");
        }
    }

    /**
     * A short break leaves the last picture up, dimmed.
     * @param {string} message
     * @param {number} status
     */
    #broke(message, status) {
        const isPassing = status === 0 || status >= 500;
        if (this.#watch && isPassing) {
            this.#showLink(BROKEN);
            return;
        }
        this.#endWatch();
        if (status === 404) {
            this.#framing.forget();
            showInstead(
                `There is no world named ${this.#name}`,
                "It will show here once it exists.",
            );
        } else {
            showInstead(`${this.#name} cannot be watched`, message);
        }
    }
}

// The worlds view: a list to pick from, and the picked world live, or the reason that it is not.
import { curlCommand } from "../api.js";
import { byId, element, fill, inputById } from "../dom.js";
import { Stage } from "../scene/stage.js";
import { acceptMeshFiles } from "./mesh_drop.js";
import { followWorld } from "./stream.js";
import { Watch, upOf } from "./watch.js";
import { keepListing } from "./world_list.js";

/** @import { World } from "../wire.js" */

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
        const text = "Drop a mesh file here to make one from it, or create one like this:";
        showInstead(
            "There are no worlds yet",
            text,
            curlCommand("PUT", "/v1/worlds/first", FIRST_WORLD),
        );
    }
}

/**
 * @param {string} tone
 * @param {string} text
 */
function showLink(tone, text) {
    fill(byId("world-link"), text).className = `swatch tone-${tone}`;
}

export class Worlds {
    #stage = new Stage(byId("world-stage"));
    #visit = new AbortController();
    #name = "";

    /** The world and space that the camera was last set for, so that a break leaves it alone. */
    #framed = "";

    /** @type {Watch | undefined} */
    #watch;

    constructor() {
        acceptMeshFiles(() => (this.#watch ? this.#name : ""));
        byId("world-fit").addEventListener("click", () => this.#watch?.frame());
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
            const snapshot = (/** @type {World} */ world) => this.#begin(world);
            const broke = this.#broke.bind(this);
            followWorld(
                name,
                { snapshot, broke, tick: (tick) => this.#watch?.apply(tick) },
                signal,
            );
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
        const subject = JSON.stringify([this.#name, world.dimensions, world.gravity]);
        this.#endWatch();
        byId("worlds-view").classList.remove("vacant");
        inputById("pause").checked = false;
        fill(byId("world-name"), this.#name);
        showLink("good", "live");
        this.#watch = new Watch(this.#stage, this.#name, world);
        if (subject !== this.#framed) {
            this.#framed = subject;
            this.#stage.setSpace(world.dimensions, upOf(world));
            this.#watch.frame();
        }
    }

    /**
     * A short break leaves the last picture up.
     * @param {string} message
     * @param {number} status
     */
    #broke(message, status) {
        const isPassing = status === 0 || status >= 500;
        if (this.#watch && isPassing) {
            showLink("bad", "reconnecting");
            return;
        }
        this.#endWatch();
        if (status === 404) {
            this.#framed = "";
            showInstead(
                `There is no world named ${this.#name}`,
                "It will show here once it exists.",
            );
        } else {
            showInstead(`${this.#name} cannot be watched`, message);
        }
    }
}

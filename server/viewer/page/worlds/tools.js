// The tools that ask the world something where the user clicks, and the answer that is on show.
import { fetchJson, messageOf, route } from "../api.js";
import { byId, inputById, say } from "../dom.js";
import { Poll } from "./poll.js";
import { RayTool } from "./ray_tool.js";
import { SightTool } from "./sight_tool.js";
import { ThrowTool } from "./throw_tool.js";

/** @import { Mark } from "../scene/marks.js" */
/** @import { Stage } from "../scene/stage.js" */
/** @import { Replica } from "./replica.js" */
/** @import { Scenery } from "./scenery.js" */

/** @typedef {{text: string, marks?: Mark[] | (() => Mark[])}} Outcome Marks may follow bodies. */

/**
 * @typedef {object} ToolContext What a tool works with.
 * @property {Stage} stage
 * @property {Replica} world
 * @property {Scenery} scenery
 * @property {(query: string, body: object) => Promise<any>} ask
 */

/**
 * @typedef {object} Tool
 * @property {() => Outcome} begin Forgets any clicks, and says what to do.
 * @property {(event: PointerEvent, context: ToolContext) => Promise<Outcome>} click
 * @property {(context: ToolContext) => Promise<Outcome> | undefined} [again] Puts its last question anew.
 */

/** A pointer that travels farther between press and release was moving the camera. */
const CLICK_PIXELS = 4;
const SIGHT_REST_MILLISECONDS = 100;

function chosenName() {
    const form = /** @type {HTMLFormElement} */ (byId("world-tool"));
    return /** @type {"ray" | "throw" | "sight"} */ (new FormData(form).get("tool"));
}

export class Tools {
    /** @type {NonNullable<Outcome["marks"]>} */
    #marks = [];

    #question = new AbortController();

    /**
     * @param {string} name The world's.
     * @param {Omit<ToolContext, "ask">} context
     * @param {AbortSignal} signal Ends its work.
     */
    constructor(name, context, signal) {
        const { dimensions } = context.world.settings;
        this.name = name;
        this.context = context;
        this.signal = signal;
        this.all = { ray: new RayTool(dimensions), throw: new ThrowTool(), sight: new SightTool() };
        this.sightPoll = new Poll(
            () => this.#lookAgain(),
            () => SIGHT_REST_MILLISECONDS,
            signal,
        );
        byId("world-tool").onchange = () => this.reset();
        byId("tool-options").oninput = () => this.#put((context) => this.#tool.again?.(context));
        this.#listen();
        this.reset();
    }

    get marks() {
        return Array.isArray(this.#marks) ? this.#marks : this.#marks();
    }

    /** Takes down the answer on show, and any that is awaited. */
    reset() {
        this.#question.abort();
        byId("throw-options").hidden = chosenName() !== "throw";
        byId("sight-options").hidden = chosenName() !== "sight";
        this.#show(this.#tool.begin());
        this.sightPoll.refresh();
    }

    /** Whom a player sees is kept up to date. */
    worldChanged() {
        this.sightPoll.refresh();
    }

    /** @param {string | undefined} id The body that was chosen in a list. */
    choose(id) {
        this.all.sight.viewer = id;
        if (chosenName() === "sight") {
            this.reset();
        }
    }

    /** @returns {Tool} */
    get #tool() {
        return this.all[chosenName()];
    }

    async #lookAgain() {
        const isFrozen = inputById("pause").checked && this.marks.length > 0;
        if (chosenName() === "sight" && !isFrozen) {
            await this.#put((context) => this.all.sight.again(context));
        }
        return true;
    }

    #listen() {
        const { surface } = this.context.stage;
        const options = { signal: this.signal };
        let press = { x: 0, y: 0 };
        surface.addEventListener("pointerdown", (event) => (press = event), options);
        const release = (/** @type {PointerEvent} */ event) => {
            const travel = Math.hypot(event.x - press.x, event.y - press.y);
            if (event.button === 0 && travel <= CLICK_PIXELS) {
                this.#show({ text: "Asking…" });
                this.#put((context) => this.#tool.click(event, context));
            }
        };
        surface.addEventListener("pointerup", release, options);
    }

    /**
     * Only the latest question's answer is shown, in whatever order the answers come.
     * @param {(context: ToolContext) => Promise<Outcome> | undefined} work
     */
    async #put(work) {
        this.#question.abort();
        this.#question = new AbortController();
        const signal = AbortSignal.any([this.signal, this.#question.signal]);
        /** @type {ToolContext["ask"]} */
        const ask = (query, body) =>
            fetchJson(route`/v1/worlds/${this.name}/${query}`, { method: "POST", body, signal });
        const outcome = await work({ ...this.context, ask })?.catch((error) => ({
            text: messageOf(error),
        }));
        if (!signal.aborted) {
            this.#show(outcome ?? this.#tool.begin());
        }
    }

    /** @param {Outcome} outcome */
    #show({ text, marks = [] }) {
        this.#marks = marks;
        say(byId("tool-result"), text);
        this.context.stage.redraw();
    }
}

// Casts a ray where the user clicks: from the eye in 3D, and from one click to the next in 2D.
import { fetchJson, messageOf, route } from "../api.js";
import { byId, say } from "../dom.js";
import { brief, pieceOf } from "../format.js";
import { hitMarks, mark } from "../scene/marks.js";

/** @import { Answer } from "../wire.js" */
/** @import { Stage } from "../scene/stage.js" */

/** A pointer that travels farther between press and release was moving the camera. */
const CLICK_PIXELS = 4;

/** @param {Answer} answer */
function inWords(answer) {
    if (!answer.hit) {
        return "The ray hit nothing.";
    }
    const where = `[${answer.point?.map((value) => Number(value.toFixed(2))).join(", ")}]`;
    const how = answer.inside ? "starts inside" : "hit";
    const distance = brief(answer.distance ?? 0);
    return `The ray ${how} ${answer.body}${pieceOf(answer)} at ${where}, ${distance} away.`;
}

export class RayTool {
    /** @type {import("../scene/marks.js").Mark[]} */
    marks = [];

    /** @type {number[] | undefined} The first click in 2D. */
    #origin;

    /**
     * @param {Stage} stage
     * @param {string} world
     * @param {number} dimensions
     * @param {AbortSignal} signal Ends its work.
     */
    constructor(stage, world, dimensions, signal) {
        this.stage = stage;
        this.world = world;
        this.dimensions = dimensions;
        this.signal = signal;
        this.#listen();
        this.#show(`Click ${dimensions === 2 ? "two places" : "anywhere"} to cast a ray.`, []);
    }

    #listen() {
        const { surface } = this.stage;
        const options = { signal: this.signal };
        let press = { x: 0, y: 0 };
        surface.addEventListener("pointerdown", (event) => (press = event), options);
        const release = (/** @type {PointerEvent} */ event) => {
            const travel = Math.hypot(event.x - press.x, event.y - press.y);
            if (event.button === 0 && travel <= CLICK_PIXELS) {
                this.#click(event);
            }
        };
        surface.addEventListener("pointerup", release, options);
    }

    /** @param {PointerEvent} event */
    #click(event) {
        const { origin, direction } = this.stage.raycasterAt(event).ray;
        const spot = [origin.x, origin.y];
        if (this.dimensions === 3) {
            this.#cast({ origin: origin.toArray(), direction: direction.toArray() });
        } else if (this.#origin) {
            this.#cast({ origin: this.#origin, to: spot });
            this.#origin = undefined;
        } else {
            this.#origin = spot;
            this.#show("Now click where the ray ends.", [mark("dot", "answer", [spot], "origin")]);
        }
    }

    /** @param {{origin: number[], direction?: number[], to?: number[]}} ray */
    async #cast(ray) {
        const call = { method: "POST", body: ray, signal: this.signal };
        try {
            /** @type {Answer} */
            const answer = await fetchJson(route`/v1/worlds/${this.world}/raycast`, call);
            const end = answer.point ?? ray.to;
            this.#show(inWords(answer), [
                ...(end ? [mark("dashes", "answer", [ray.origin, end])] : []),
                ...hitMarks(answer, answer.body ?? "", this.stage.rig.reach / 7),
            ]);
        } catch (error) {
            this.#show(messageOf(error), []);
        }
    }

    /**
     * @param {string} text
     * @param {import("../scene/marks.js").Mark[]} marks
     */
    #show(text, marks) {
        if (!this.signal.aborted) {
            this.marks = marks;
            say(byId("ray-result"), text);
            this.stage.redraw();
        }
    }
}

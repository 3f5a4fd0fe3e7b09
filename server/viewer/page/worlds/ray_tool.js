// Casts a ray where the user clicks: from the eye in 3D, and from one click to the next in 2D.
import { brief, pieceOf } from "../format.js";
import { hitMarks, mark } from "../scene/marks.js";

/** @import { Answer } from "../wire.js" */
/** @import { Stage } from "../scene/stage.js" */
/** @import { ToolContext } from "./tools.js" */

/** @param {number[] | null} point */
export function placeInWords(point) {
    return `[${point?.map((value) => Number(value.toFixed(2))).join(", ")}]`;
}

/**
 * The ray from the eye through the pointer. In 2D, its origin is the place that was clicked.
 * @param {Stage} stage
 * @param {PointerEvent} event
 */
export function rayThrough(stage, event) {
    const { origin, direction } = stage.raycasterAt(event).ray;
    return { origin: origin.toArray(), direction: direction.toArray() };
}

/** @param {Answer} answer */
function inWords(answer) {
    if (!answer.hit) {
        return "The ray hit nothing.";
    }
    const how = answer.inside ? "starts inside" : "hit";
    const where = `${placeInWords(answer.point)}, ${brief(answer.distance ?? 0)} away`;
    return `The ray ${how} ${answer.body}${pieceOf(answer)} at ${where}.`;
}

/**
 * @param {{origin: number[], direction?: number[], to?: number[]}} ray
 * @param {ToolContext} context
 */
async function cast(ray, { ask, stage }) {
    /** @type {Answer} */
    const answer = await ask("raycast", ray);
    const end = answer.point ?? ray.to;
    const marks = [
        ...(end ? [mark("dashes", "answer", [ray.origin, end])] : []),
        ...hitMarks(answer, answer.body ?? "", stage.rig.reach / 7),
    ];
    return { text: inWords(answer), marks };
}

export class RayTool {
    /** @type {number[] | undefined} The first click in 2D. */
    #origin;

    /** @param {number} dimensions */
    constructor(dimensions) {
        this.dimensions = dimensions;
    }

    begin() {
        this.#origin = undefined;
        return {
            text: `Click ${this.dimensions === 2 ? "two places" : "anywhere"} to cast a ray.`,
        };
    }

    /**
     * @param {PointerEvent} event
     * @param {ToolContext} context
     */
    async click(event, context) {
        const ray = rayThrough(context.stage, event);
        if (this.dimensions === 3) {
            return cast(ray, context);
        }
        const [origin, spot] = [this.#origin, ray.origin.slice(0, 2)];
        this.#origin = origin ? undefined : spot;
        return origin
            ? cast({ origin, to: spot }, context)
            : {
                  text: "Now click where the ray ends.",
                  marks: [mark("dot", "answer", [spot], "origin")],
              };
    }
}

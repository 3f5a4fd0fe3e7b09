// Lobs a projectile from one click toward the next, and draws the server's trajectory.
import { inputById } from "../dom.js";
import { brief, counted, pieceOf } from "../format.js";
import { mark } from "../scene/marks.js";
import { along, toVector } from "../scene/space.js";
import { placeInWords, rayThrough } from "./ray_tool.js";

/** @import { Vector3 } from "../three.js" */
/** @import { Answer, Trajectory } from "../wire.js" */
/** @import { ToolContext } from "./tools.js" */

/** @typedef {{point: Vector3, normal: Vector3}} Spot The normal is zero in 2D. */
/** @typedef {{time: number, position: number[]}} Moment */

/** It is followed for this many times as long as it would take to reach its aim. */
const FLIGHTS = 4;
const STEPS_OF_AN_ARC = 32;
/** It starts this share of its range clear of the surface that was clicked. */
const CLEARANCE = 1e-3;

/**
 * @param {PointerEvent} event
 * @param {ToolContext} context
 * @returns {Promise<Spot | undefined>}
 */
async function spotAt(event, { stage, world, ask }) {
    const ray = rayThrough(stage, event);
    if (world.settings.dimensions === 2) {
        return { point: toVector(ray.origin.slice(0, 2)), normal: toVector(null) };
    }
    /** @type {Answer} */
    const { hit, point, normal } = await ask("raycast", ray);
    return hit ? { point: toVector(point), normal: toVector(normal) } : undefined;
}

/**
 * The only parabola under this gravity that joins two moments.
 * @param {Moment} from
 * @param {Moment} to
 * @param {Vector3} gravity
 */
function arcBetween(from, to, gravity) {
    const seconds = to.time - from.time;
    return Array.from({ length: STEPS_OF_AN_ARC + 1 }, (_, step) => {
        const share = step / STEPS_OF_AN_ARC;
        const onChord = toVector(from.position).lerp(toVector(to.position), share);
        return along(onChord, gravity, (share * (share - 1) * seconds ** 2) / 2);
    });
}

/** @param {Trajectory} flight */
function inWords(flight) {
    if (flight.hit && flight.time === 0) {
        return `It starts in or against ${flight.body}${pieceOf(flight)}.`;
    }
    const after = `After ${brief(flight.time)} s and ${counted(flight.bounces.length, "bounce")}`;
    if (flight.hit) {
        return `${after} it hit ${flight.body}${pieceOf(flight)} at ${placeInWords(flight.point)}.`;
    }
    const state = flight.resting ? "came to rest" : "was still in flight";
    return `${after} it ${state} at ${placeInWords(flight.position)}.`;
}

/**
 * The slowest throw that would reach the aim, which on level ground rises at 45°.
 * @param {Spot[]} spots
 * @param {ToolContext} context
 */
async function lob([start, aim], { world, ask }) {
    const { dimensions } = world.settings;
    const gravity = toVector(world.settings.gravity);
    const [radius, max_bounces] = ["throw-radius", "throw-bounces"].map((id) =>
        Number(inputById(id).value),
    );
    const range = start.point.distanceTo(aim.point);
    const from = along(start.point, start.normal, radius + CLEARANCE * range);
    const pull = gravity.length();
    const flightTime = range > 0 && pull > 0 ? Math.sqrt((2 * range) / pull) : 1;
    const launch = along(
        aim.point.clone().sub(from).divideScalar(flightTime),
        gravity,
        -flightTime / 2,
    );
    const [origin, velocity] = [from, launch].map((each) => each.toArray().slice(0, dimensions));
    /** @type {Trajectory} */
    const flight = await ask("trajectory", {
        origin,
        velocity,
        radius,
        max_bounces,
        seconds: FLIGHTS * flightTime,
    });
    const moments = [{ time: 0, position: origin }, ...flight.bounces, flight];
    const path = moments.slice(1).flatMap((to, index) => arcBetween(moments[index], to, gravity));
    const marks = [
        mark("line", "answer", path),
        mark("dot", "answer", [origin], `velocity ${placeInWords(velocity)}`),
        mark(
            "dot",
            "good",
            flight.bounces.map(({ point }) => point),
        ),
        mark("dot", "answer", [flight.position], `${brief(flight.time)} s`),
    ];
    return { text: inWords(flight), marks };
}

export class ThrowTool {
    /** @type {Spot[]} */
    #spots = [];

    begin() {
        this.#spots = [];
        return { text: "Click where to throw from." };
    }

    /**
     * @param {PointerEvent} event
     * @param {ToolContext} context
     */
    async click(event, context) {
        const spot = await spotAt(event, context);
        if (!spot) {
            return { text: "There is nothing there. Click on a body." };
        }
        this.#spots = this.#spots.length === 1 ? [this.#spots[0], spot] : [spot];
        return this.again(context);
    }

    /** @param {ToolContext} context */
    async again(context) {
        const [start, aim] = this.#spots;
        if (!start) {
            return this.begin();
        }
        const marks = [mark("dot", "answer", [start.point], "origin")];
        return aim ? lob(this.#spots, context) : { text: "Now click where to aim.", marks };
    }
}

// What the evidence for a refused claim says in words, and the marks that draw it.
import { brief, pieceOf } from "../format.js";
import { hitMarks, mark } from "../scene/marks.js";
import { along, toVector } from "../scene/space.js";
import { Vector3 } from "../three.js";

/** @import { RefusedMove } from "../wire.js" */
/** @import { Mark } from "../scene/marks.js" */

/** @typedef {{up: Vector3, dimensions: number}} Space */
/** @typedef {{words: string, marks: Mark[]}} Shown */

/** @param {RefusedMove} move */
export function claimedPath({ from, via, to }) {
    return [from, ...(via ?? []), to].map(toVector);
}

/** @param {Vector3[]} path */
function lengthOf(path) {
    return path.slice(1).reduce((sum, point, index) => sum + point.distanceTo(path[index]), 0);
}

/**
 * @param {Vector3[]} path
 * @param {number} share
 */
function firstPart(path, share) {
    let left = share * lengthOf(path);
    const part = [path[0]];
    for (let index = 1; index < path.length && left > 0; index++) {
        const leg = path[index].distanceTo(path[index - 1]);
        part.push(path[index - 1].clone().lerp(path[index], Math.min(left / leg, 1)));
        left -= leg;
    }
    return part;
}

/**
 * @param {RefusedMove} move
 * @returns {Shown}
 */
function shortfall(move) {
    const { allowance, had, needed } = move.evidence;
    const afforded = firstPart(claimedPath(move), had / needed);
    return {
        words: `It had ${brief(had)} of ${allowance}, and needed ${brief(needed)}.`,
        marks: [mark("line", "good", afforded, `had ${brief(had)}`)],
    };
}

/**
 * @param {RefusedMove} move
 * @returns {Shown}
 */
function obstacle(move) {
    const { evidence } = move;
    if (!evidence.point) {
        return { words: "Nothing was struck, but its way rose too high.", marks: [] };
    }
    const size = Math.max(
        lengthOf(claimedPath(move)),
        toVector(move.to).distanceTo(toVector(evidence.point)),
    );
    return {
        words: `It struck ${evidence.body}${pieceOf(evidence)} at [${evidence.point.map(brief).join(", ")}].`,
        marks: hitMarks(evidence, "struck", size / 2),
    };
}

/**
 * The corners of a level square round a point; in 2D, the ends of a level line.
 * @param {Vector3} middle
 * @param {number} reach
 * @param {Space} space
 */
function levelAround(middle, reach, { up, dimensions }) {
    const isUpAlongZ = Math.abs(up.z) > 0.5;
    const side = up.clone().cross(isUpAlongZ ? new Vector3(0, 1, 0) : new Vector3(0, 0, 1));
    side.setLength(reach);
    const ahead = side.clone().cross(up);
    const corners = dimensions === 2 ? [side] : [ahead, side];
    return [-1, 1].flatMap((sign) => corners.map((corner) => along(middle, corner, sign)));
}

/**
 * @param {RefusedMove} move
 * @param {Space} space
 * @returns {Shown}
 */
function heightLimit({ evidence, to }, space) {
    const { footing, time, limit } = evidence;
    const stood = mark("dot", "answer", [footing], `footing at ${brief(time)} s`);
    if (limit === null) {
        return { words: `It had footing at ${brief(time)} s.`, marks: [stood] };
    }
    const atLimit = along(to, space.up, limit - space.up.dot(toVector(to)));
    const level = levelAround(atLimit, toVector(to).distanceTo(toVector(footing)) / 2, space);
    return {
        words: `Its footing at ${brief(time)} s allows a height of ${brief(limit)}.`,
        marks: [
            mark("area", "good", level, `height allowed ${brief(limit)}`),
            mark("dashes", "answer", [footing, atLimit]),
            stood,
        ],
    };
}

/** @type {Record<string, (move: RefusedMove, space: Space) => Shown>} */
const BY_REASON = { too_fast: shortfall, blocked: obstacle, airborne: heightLimit };

/**
 * @param {RefusedMove} move
 * @param {Space} space
 */
export function evidenceOf(move, space) {
    return BY_REASON[move.reason ?? ""]?.(move, space) ?? { words: "", marks: [] };
}

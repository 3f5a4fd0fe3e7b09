// What each query's answer says in words, and how it is drawn.
import { counted, pieceOf, stated } from "../format.js";
import { extended } from "../scene/flat.js";
import { hitMarks, mark } from "../scene/marks.js";
import { along, toVector } from "../scene/space.js";
import { bareShapeOf } from "./setup.js";

/** @import { Vector3 } from "../three.js" */
/** @import { Answer } from "../wire.js" */
/** @import { Mark } from "../scene/marks.js" */
/** @import { Setup, Side } from "./setup.js" */

/**
 * @typedef {object} Reading
 * @property {boolean} met
 * @property {string} headline
 * @property {string} detail
 * @property {Mark[]} [marks]
 * @property {Ghost[]} [ghosts]
 */

/** @typedef {{name: "a" | "b", position: Vector3, text: string}} Ghost A shape drawn elsewhere. */

const MADE_OF_PIECES = ["compound", "mesh", "heightfield", "tiles", "polyline"];

/** @param {Vector3[]} corners */
function isConcave(corners) {
    const sides = corners
        .map((corner, index) => corner.clone().sub(corners.at(index - 1) ?? corner))
        .filter((side) => side.lengthSq() > 0);
    const bends = sides.map((side, index) => side.clone().cross(sides.at(index - 1) ?? side).z);
    return bends.some((bend) => bend > 0) && bends.some((bend) => bend < 0);
}

/** @param {Side} side */
function hasPieces(side) {
    const { type, points = [] } = bareShapeOf(side);
    return type === "polygon" ? isConcave(points.map(toVector)) : MADE_OF_PIECES.includes(type);
}

/**
 * A way out of one piece may lead into the next, so it is not said to free the whole.
 * @param {Setup} setup
 */
function clearOf({ a, b }) {
    return [a, b].some(hasPieces) ? "clear of one piece" : "clear";
}

/**
 * @param {Answer} answer
 * @param {Setup} setup
 */
function aboutNormal(answer, setup) {
    const overlaps = answer.overlap || answer.started_overlapping;
    const use = overlaps ? `: the way to push a ${clearOf(setup)}` : ", towards a";
    return `The normal points out of b${pieceOf(answer)}${use}.`;
}

/**
 * The shapes that move, after so much of their movement.
 * @param {Setup} setup
 * @param {number} amount
 * @param {string} when
 * @returns {Ghost[]}
 */
function advanced(setup, amount, when) {
    return /** @type {const} */ (["a", "b"]).flatMap((name) => {
        const { position, velocity } = setup[name];
        const moves = amount !== 0 && velocity.some((component) => component !== 0);
        const text = `${name} ${when}`;
        return moves ? { name, position: along(position, velocity, amount), text } : [];
    });
}

/**
 * @param {Answer} answer
 * @returns {Reading}
 */
function readCollision({ overlap, touching }) {
    const detail = "This query only says yes or no. Use contact for points and a normal.";
    const otherwise = touching ? "Touching" : "Apart";
    return { met: overlap || touching, headline: overlap ? "Overlapping" : otherwise, detail };
}

/**
 * @param {Answer} answer
 * @param {Setup} setup
 * @returns {Reading}
 */
function readContact(answer, setup) {
    const { distance, normal, point_a, point_b } = answer;
    const { met, headline } = readCollision(answer);
    if (distance === null) {
        return answer.overlap
            ? { met, headline: "Overlapping without end", detail: "No movement frees them." }
            : { met, headline, detail: "One of the shapes is empty." };
    }
    const isDeep = distance < 0 && !answer.touching;
    const freed = along(setup.a.position, normal, -distance);
    return {
        met,
        headline: answer.touching ? headline : `${headline} by ${stated(Math.abs(distance))}`,
        detail: aboutNormal(answer, setup),
        marks: [
            mark("dashes", "answer", [point_a, point_b]),
            ...hitMarks({ point: point_b, normal }, "point_b", 0.7),
            mark("dot", "answer", [point_a], "point_a"),
        ],
        ghosts: isDeep ? [{ name: "a", position: freed, text: `a pushed ${clearOf(setup)}` }] : [],
    };
}

/**
 * @param {Answer} answer
 * @param {Setup} setup
 * @returns {Reading}
 */
function readSweep(answer, setup) {
    if (!answer.hit) {
        const detail = "The shapes finish their motions without overlapping.";
        return { met: false, headline: "No hit", detail, ghosts: advanced(setup, 1, "at the end") };
    }
    const [headline, detail] = answer.started_overlapping
        ? ["Overlapping at the start", aboutNormal(answer, setup)]
        : [
              `Hit at ${stated(answer.fraction * 100)}% of the motion`,
              `Shape a first touches b${pieceOf(answer)} at the marked point.`,
          ];
    const ghosts = advanced(setup, answer.fraction, "at the hit");
    return { met: true, headline, detail, ghosts, marks: hitMarks(answer, "point") };
}

/**
 * @param {Answer} answer
 * @returns {Reading}
 */
function readRaycast(answer) {
    if (!answer.hit) {
        return {
            met: false,
            headline: "No hit",
            detail: "The ray ends without meeting the target.",
        };
    }
    return {
        met: true,
        headline: answer.inside
            ? "Starts inside"
            : `Hit at distance ${stated(answer.distance ?? 0)}`,
        detail: `The ray first meets the target${pieceOf(answer)} at the marked point.`,
        marks: hitMarks(answer, "point"),
    };
}

/** @type {Record<string, (answer: Answer) => [string, Mark?]>} */
const REGIONS = {
    point: () => ["A single point"],
    segment: ({ points }) => ["A segment", mark("line", "answer", points)],
    line: ({ points }) => ["A whole line", mark("line", "answer", extended(points.map(toVector)))],
    polygon: ({ points }) => [
        `A polygon of ${counted(points.length, "corner")}`,
        mark("area", "answer", points),
    ],
    curved: () => ["A curved region"],
    unbounded: () => ["A region without end"],
};

/**
 * @param {Answer} answer
 * @returns {Reading}
 */
function readRegion(answer) {
    if (!answer.hit) {
        return { met: false, headline: "Nothing in common", detail: "The shapes share no point." };
    }
    const [headline, figure] = REGIONS[answer.kind]?.(answer) ?? [answer.kind];
    const area = answer.area ? `, with an area of ${stated(answer.area)}` : "";
    return {
        met: true,
        headline,
        detail: `This is what the shapes have in common${area}.`,
        marks: [
            ...(figure ? [figure] : []),
            mark("dot", "answer", answer.points),
            mark("dot", "good", [answer.point], "point"),
        ],
    };
}

/**
 * @param {Answer} answer
 * @param {Setup} setup
 * @returns {Reading}
 */
function readMeeting(answer, setup) {
    const { hit, time, point, normal_a, normal_b } = answer;
    if (!hit) {
        const detail = `They do not meet within ${setup.dt} s.`;
        return {
            met: false,
            headline: "No hit",
            detail,
            ghosts: advanced(setup, setup.dt, "at dt"),
        };
    }
    const when = time < 0 ? `Met ${stated(-time)} s ago` : `Meeting in ${stated(time)} s`;
    return {
        met: true,
        headline: time === 0 ? "Meeting now" : when,
        detail: `One point and two normals at the first contact with b${pieceOf(answer)}, by Gamebryo's rules.`,
        ghosts: advanced(setup, time, "at contact"),
        marks: [
            mark("arrow", "a", [point, along(point, normal_a)], "normal_a"),
            mark("arrow", "b", [point, along(point, normal_b)], "normal_b"),
            mark("dot", "answer", [point], "point"),
        ],
    };
}

/** @type {Record<string, (answer: Answer, setup: Setup) => Reading>} */
export const READERS = {
    contact: readContact,
    collide: readCollision,
    sweep: readSweep,
    raycast: readRaycast,
    intersect: (answer, setup) =>
        setup.dimensions === 2 ? readRegion(answer) : readMeeting(answer, setup),
};

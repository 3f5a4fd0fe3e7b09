// What a tick's verdicts say in words, and the evidence that is drawn for each.
import { brief, pieceOf } from "../format.js";
import { mark } from "../scene/marks.js";
import { along, toVector } from "../scene/space.js";
import { claimedPath, evidenceOf } from "./evidence.js";

/** @import { Body, Move, Refusal, RefusedMove, Shot, Tick, TriggerEvent } from "../wire.js" */
/** @import { Mark } from "../scene/marks.js" */
/** @import { Replica } from "./replica.js" */

/**
 * @typedef {object} Finding
 * @property {string} tone
 * @property {string} badge
 * @property {string} text
 * @property {boolean} [isRefusal] A shot that only missed is none.
 * @property {string} [when] In place of the tick alone.
 * @property {Mark[]} [marks]
 * @property {Ghost[]} [ghosts]
 */

/** @typedef {Finding & {kind: "move" | "shot" | "trigger", tick: number, time: number}} Verdict */

/**
 * @typedef {object} Ghost A body drawn where it is not.
 * @property {Body} body
 * @property {string} tone
 * @property {string} text
 * @property {boolean} [asHitboxes] Draws those in place of its shape, if it has any.
 */

/** A shot that has no end is drawn to the limit of coordinates. */
const ENDLESS_SHOT = 1e9;

/** @param {Move | Shot} verdict */
function badgeOf({ reason }) {
    return (reason ?? "refused").replaceAll("_", " ");
}

/** @type {Record<string, (move: Move) => string>} */
const OFFENCES = {
    too_fast: ({ excess }) => `claimed to go ${brief(excess)} farther than its speed allows`,
    blocked: ({ blocker }) => `claimed to pass through ${blocker ?? "something solid"}`,
    airborne: ({ excess }) => `claimed to be ${brief(excess)} higher than a jump allows`,
};

/**
 * @param {RefusedMove} move
 * @param {Replica} world
 * @returns {Finding}
 */
function refusedMove(move, world) {
    const { body: id, to, position, late } = move;
    const body = world.bodies.get(id);
    const offence = OFFENCES[move.reason ?? ""]?.(move) ?? "made a claim that was refused";
    const wasLetStand = body?.mover?.enforce === false && `${position}` === `${to}`;
    const evidence = evidenceOf(move, { up: world.up, dimensions: world.settings.dimensions });
    const remarks = [
        `${id} ${offence}${wasLetStand ? ", which was let stand" : ""}.`,
        evidence.words,
        late && "A stall explains it.",
    ];
    return {
        isRefusal: true,
        tone: late ? "b" : "bad",
        badge: badgeOf(move) + (late ? ", late" : ""),
        text: remarks.filter(Boolean).join(" "),
        marks: [
            mark("dashes", "bad", claimedPath(move), body ? undefined : `${id} claimed`),
            ...evidence.marks,
            mark("dot", "good", [position]),
        ],
        ghosts: body && [{ body: { ...body, position: to }, tone: "bad", text: `${id} claimed` }],
    };
}

/** @param {Shot} shot */
function shotInWords(shot) {
    const { shooter, target, body, miss_distance } = shot;
    switch (shot.reason) {
        case "bad_origin":
            return `${shooter} fired from a place that it could not reach.`;
        case "unexposed":
            return `${shooter} fired from a peek too brief for anyone to see.`;
        case "occluded":
            return `${shooter} aimed at ${target}, but ${body} was in the way.`;
        case "missed":
            return `${shooter} missed ${target}${miss_distance ? ` by ${brief(miss_distance)}` : ""}.`;
        default:
            return `${shooter} hit ${shot.hit ? body + pieceOf(shot) : "nothing"}.`;
    }
}

/**
 * The body in a shot's `evidence`, in the server's own pose and with the shape that it had then.
 * @param {Shot} shot
 * @param {Replica} world
 * @returns {Ghost[]}
 */
function testedBodies({ evidence, at }, world) {
    const body = evidence && world.bodyAt(evidence.body, at);
    if (!body) {
        return [];
    }
    const { position, rotation, angle, hitbox_poses } = evidence;
    const tested = { ...body, position, rotation, angle, hitbox_poses };
    return [{ body: tested, tone: "rewound", text: `${body.id} as tested`, asHitboxes: true }];
}

/**
 * The other bodies that a shot concerns and that have changed since, rewound as the server does.
 * @param {Shot} shot
 * @param {Replica} world
 * @param {string} age
 * @returns {Ghost[]}
 */
function rewoundBodies(shot, world, age) {
    const ids = new Set([shot.target, shot.body, ...(shot.hits ?? []).map((hit) => hit.body)]);
    return [...ids].flatMap((id) => {
        const body = id && id !== shot.evidence?.body && world.bodyAt(id, shot.at);
        if (!body || body === world.bodies.get(id)) {
            return [];
        }
        return { body, tone: "rewound", text: `${id} ${age} ago`, asHitboxes: true };
    });
}

/**
 * @param {Shot} shot
 * @param {string} tone
 * @returns {Mark[]}
 */
function shotMarks({ origin, direction, max_distance, hit, hits, point }, tone) {
    const points = hits?.map((each) => each.point) ?? (hit ? [point] : []);
    const end =
        points.at(-1) ?? along(origin, direction, Math.min(max_distance ?? Infinity, ENDLESS_SHOT));
    const line = { ...mark("line", tone, [origin, end]), runsOff: points.length === 0 };
    return [line, mark("dot", "answer", points)];
}

/**
 * @param {Shot} shot
 * @param {Replica} world
 * @returns {Finding}
 */
function judgedShot(shot, world) {
    const age = `${Math.round((world.time - shot.at) * 1000)} ms`;
    const wasSeen = world.reaches(shot.at);
    const tone = shot.accepted ? "good" : "bad";
    const remarks = [
        shotInWords(shot),
        shot.at < world.time && `Rewound ${age}${shot.clamped ? ", the most allowed" : ""}.`,
        !wasSeen && !shot.evidence && "That is before this view began, so the pose is not drawn.",
    ];
    return {
        isRefusal: !shot.accepted && shot.reason !== "missed",
        tone,
        badge: shot.accepted ? "shot" : badgeOf(shot),
        text: remarks.filter(Boolean).join(" "),
        marks: shotMarks(shot, tone),
        ghosts: [...testedBodies(shot, world), ...(wasSeen ? rewoundBodies(shot, world, age) : [])],
    };
}

/**
 * @param {TriggerEvent} event
 * @param {Replica} world
 * @returns {Finding}
 */
function crossing({ type, body, trigger }, world) {
    const position = world.bodies.get(body)?.position;
    return {
        tone: "trigger",
        badge: type,
        text: `${body} ${type === "exit" ? "left" : "entered"} ${trigger}.`,
        marks: position ? [mark("dot", "trigger", [toVector(position)])] : [],
    };
}

/**
 * @param {Move | Shot} verdict
 * @returns {Finding | undefined}
 */
function invalid(verdict) {
    const { error } = verdict;
    const id = "shooter" in verdict ? verdict.shooter : verdict.body;
    return (
        error && {
            isRefusal: true,
            tone: "bad",
            badge: "invalid",
            text: (id ? `${id}: ` : "") + error.detail,
        }
    );
}

/**
 * Every shot and trigger event of a tick, and each move that was an offence.
 * @param {Tick} tick
 * @param {Replica} world With that tick applied.
 * @returns {Verdict[]}
 */
export function verdictsOf({ tick, time, moves, shots, events }, world) {
    /** @type {(kind: Verdict["kind"], finding: Finding) => Verdict} */
    const stamp = (kind, finding) => ({ ...finding, kind, tick, time });
    const offences = moves.filter(({ accepted, reason }) => !accepted && reason !== "stale");
    return [
        ...offences.map((move) =>
            stamp("move", invalid(move) ?? refusedMove(/** @type {RefusedMove} */ (move), world)),
        ),
        ...shots.map((shot) => stamp("shot", invalid(shot) ?? judgedShot(shot, world))),
        ...events.map((event) => stamp("trigger", crossing(event, world))),
    ];
}

/**
 * One of a player's recent refusals. It may be long past, so a shot has no rewound bodies.
 * @param {Refusal} refusal
 * @param {Replica} world
 * @returns {Verdict}
 */
export function verdictOfRefusal(refusal, world) {
    const { tick, time } = refusal;
    const stamp = { tick, time, when: `tick ${tick} · ${brief(time)} s` };
    if (!("shooter" in refusal)) {
        return { ...refusedMove(refusal, world), ...stamp, kind: "move" };
    }
    const marks = [...shotMarks(refusal, "bad"), mark("dot", "bad", [refusal.origin], "fired")];
    const text = shotInWords(refusal);
    return { ...stamp, kind: "shot", tone: "bad", badge: badgeOf(refusal), text, marks };
}

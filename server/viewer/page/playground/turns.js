// Turns typed degrees into the server's angle or quaternion, losing no more than a double must.

export const DEGREE = Math.PI / 180;

/**
 * Pi is not a double, so Math.sin misses even the sines that are. This goes by the first quadrant.
 * @param {number} degrees
 * @returns {number}
 */
function sineOf(degrees) {
    const within = degrees % 360;
    if (within < 0) {
        return -sineOf(-within);
    }
    if (within > 90) {
        return sineOf(180 - within);
    }
    return { 30: 0.5, 45: Math.SQRT1_2 }[within] ?? Math.sin(within * DEGREE);
}

/**
 * The turn about X, then about the turned Y, then about the twice turned Z.
 * @param {number[]} degrees
 */
export function quaternionOf(degrees) {
    const halves = degrees.map((each) => (each % 360) / 2);
    const [sx, sy, sz] = halves.map(sineOf);
    const [cx, cy, cz] = halves.map((half) => sineOf(90 - half));
    return [
        sx * cy * cz + cx * sy * sz,
        cx * sy * cz - sx * cy * sz,
        cx * cy * sz + sx * sy * cz,
        cx * cy * cz - sx * sy * sz,
    ];
}

/** @param {number[]} turn Degrees about X, Y and Z; in 2D, one angle. */
export function turnMembers(turn) {
    if (turn.every((degrees) => degrees === 0)) {
        return {};
    }
    return turn.length === 1
        ? { angle: (turn[0] % 360) * DEGREE }
        : { rotation: quaternionOf(turn) };
}

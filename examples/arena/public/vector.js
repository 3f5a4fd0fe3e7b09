// Arithmetic on [x, y, z] arrays, the form in which collided takes and gives vectors.

/** @typedef {number[]} Vector */

/** @type {(a: Vector, b: Vector, times?: number) => Vector} */
export const add = (a, b, times = 1) => a.map((value, axis) => value + b[axis] * times);

/** @type {(a: Vector, b: Vector) => Vector} */
export const subtract = (a, b) => add(a, b, -1);

/** @type {(a: Vector, b: Vector, fraction: number) => Vector} */
export const mix = (a, b, fraction) => add(a, subtract(b, a), fraction);

/** @type {(a: Vector, b: Vector) => number} */
export const distance = (a, b) => Math.hypot(...subtract(a, b));

/** @type {(a: Vector) => Vector} */
export const unit = (a) => add([0, 0, 0], a, 1 / (Math.hypot(...a) || 1));

// The game's own physics, in pixels with Y down. It shares the level with collided and no code.

/**
 * @typedef {object} Block A body of level.json.
 * @property {string} id
 * @property {{min: number[], max: number[]}} shape
 * @property {string[]} [trigger]
 * @property {number[]} [one_way]
 * @property {number} [climb]
 * @property {{velocity: number[]}} [launch]
 */
/** @typedef {{gravity: number[], bodies: Block[]}} Level */
/** @typedef {{left?: boolean, right?: boolean, up?: boolean, down?: boolean, jump?: boolean}} Keys */

export const STEP_SECONDS = 1 / 60;
export const HALF_WIDTH = 10;
export const HALF_HEIGHT = 16;
const JUMP_SPEED = 480; // 82 pixels high
// To collided, feet within `tolerance` of a plank's top have landed. That is 2.56 pixels here.
const PLANK_CATCH = 3;

const HONEST = { runSpeed: 200, airJumps: 1, climbFactor: 1, ghost: false };
/** A cheat is a client that plays by other rules. */
export const RULES = {
    honest: HONEST,
    speed: { ...HONEST, runSpeed: 600 },
    jumps: { ...HONEST, airJumps: Infinity },
    ladder: { ...HONEST, climbFactor: 5 },
    ghost: { ...HONEST, ghost: true },
};

export class Runner {
    rules = HONEST;
    fall = 0; // pixels a second
    grounded = false;
    climbing = false;
    heldLadderAt = -Infinity;
    airJumpsUsed = 0;
    jumpHeld = false;

    /**
     * @param {Level} level
     * @param {number[]} position
     */
    constructor(level, [x, y]) {
        this.level = level;
        this.x = x;
        this.y = y;
    }

    /** @param {number[]} position where the server says that the runner is */
    place([x, y]) {
        Object.assign(this, { x, y, fall: 0, grounded: false, climbing: false });
        // A correction may lie as deep in a wall as the mover's tolerance.
        for (const block of this.touching().filter(isSolid)) {
            this.comeOutOf(block);
        }
    }

    /** @param {Block} block */
    comeOutOf({ shape: { min, max } }) {
        const x = nearest(this.x, min[0] - HALF_WIDTH, max[0] + HALF_WIDTH);
        const y = nearest(this.y, min[1] - HALF_HEIGHT, max[1] + HALF_HEIGHT);
        if (Math.abs(x - this.x) < Math.abs(y - this.y)) {
            this.x = x;
        } else {
            this.y = y;
        }
    }

    /** @param {Keys} keys */
    step(keys) {
        this.run(Number(keys.right ?? false) - Number(keys.left ?? false));
        this.climb(keys);
        this.jump(keys.jump ?? false);
        const pad = this.touching().find((block) => block.launch);
        if (pad?.launch) {
            this.fall = pad.launch.velocity[1];
        }
        if (!this.climbing) {
            this.fall += this.level.gravity[1] * STEP_SECONDS;
        }
        this.riseOrFall(keys.down ?? false);
    }

    touching() {
        return this.level.bodies.filter(({ shape: { min, max } }) => {
            const across = this.x + HALF_WIDTH > min[0] && this.x - HALF_WIDTH < max[0];
            return across && this.y + HALF_HEIGHT > min[1] && this.y - HALF_HEIGHT < max[1];
        });
    }

    /** @param {number} direction -1, 0 or 1 */
    run(direction) {
        this.x += direction * this.rules.runSpeed * STEP_SECONDS;
        const wall = this.touching().find(isSolid);
        if (wall && direction !== 0 && !this.rules.ghost) {
            const { min, max } = wall.shape;
            this.x = direction > 0 ? min[0] - HALF_WIDTH : max[0] + HALF_WIDTH;
        }
    }

    /** @param {Keys} keys */
    climb({ up = false, down = false }) {
        const speed = this.touching().find((block) => block.climb)?.climb;
        // It is not caught above where it was let go, or hopping up it would be faster than `climb`.
        const catches = (up || down) && this.fall >= 0 && this.y >= this.heldLadderAt;
        if (speed && (this.climbing || catches)) {
            this.climbing = true;
            this.heldLadderAt = this.y;
            this.fall = (Number(down) - Number(up)) * speed * this.rules.climbFactor;
        } else {
            this.climbing = false;
        }
    }

    /** @param {boolean} held */
    jump(held) {
        const pressed = held && !this.jumpHeld;
        this.jumpHeld = held;
        if (!pressed) {
            return;
        }
        if (this.grounded || this.climbing) {
            this.airJumpsUsed = 0;
        } else if (this.airJumpsUsed < this.rules.airJumps) {
            this.airJumpsUsed += 1;
        } else {
            return;
        }
        this.fall = -JUMP_SPEED;
        this.climbing = false;
    }

    /** @param {boolean} dropping */
    riseOrFall(dropping) {
        const feet = this.y + HALF_HEIGHT;
        this.y += this.fall * STEP_SECONDS;
        const met = this.touching().find((block) => {
            const depth = feet - block.shape.min[1];
            if (block.one_way) {
                return depth <= PLANK_CATCH && this.fall > 0 && !dropping;
            }
            return isSolid(block) && (depth <= 0 || !this.rules.ghost);
        });
        this.grounded = met !== undefined && this.fall > 0;
        if (met) {
            const { min, max } = met.shape;
            this.y = this.grounded ? min[1] - HALF_HEIGHT : max[1] + HALF_HEIGHT;
            this.fall = 0;
        }
        if (this.grounded) {
            this.airJumpsUsed = 0;
            this.climbing = false;
            this.heldLadderAt = -Infinity;
        }
    }
}

/** @param {Block} block */
function isSolid(block) {
    return !block.trigger && !block.one_way;
}

/** @type {(value: number, low: number, high: number) => number} */
function nearest(value, low, high) {
    return value - low < high - value ? low : high;
}

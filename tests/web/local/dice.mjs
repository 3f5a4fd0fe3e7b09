// Seeded random values for a world of some dimensions and units.

export class Dice {
    /**
     * @param {number} seed
     * @param {number} dimensions
     * @param {number} metre
     */
    constructor(seed, dimensions, metre) {
        this.state = seed;
        this.dimensions = dimensions;
        this.metre = metre;
    }

    /** From 0 to 1, by Lehmer's generator. */
    share() {
        this.state = (this.state * 48271 + 12345) % 2147483647;
        return this.state / 2147483647;
    }

    /** @type {<T>(items: T[]) => T} */
    pick = (items) => items[Math.floor(this.share() * items.length)];

    /** @type {<T>(chance: number, value: T) => T | undefined} */
    maybe = (chance, value) => (this.share() < chance ? value : undefined);

    /** @type {<T>(length: number, make: (index: number) => T) => T[]} */
    several = (length, make) => Array.from({ length }, (_, index) => make(index));

    /**
     * A length in the world's units. Some are round, so that shapes touch and tie.
     * @type {(least: number, most: number) => number}
     */
    metres = (least, most) => {
        const length = least + (most - least) * this.share();
        return this.metre * (this.share() < 0.2 ? Math.ceil(4 * length) / 4 : length);
    };

    /** @type {(reach: number) => number[]} */
    vector = (reach) => this.several(this.dimensions, () => this.metres(-reach, reach));

    /** @type {(count?: number) => number[]} */
    extents = (count = this.dimensions) => this.several(count, () => this.metres(0.2, 1.5));

    /** An angle, or a quaternion of any length. */
    turnNumbers() {
        return this.several(this.dimensions === 2 ? 1 : 4, () => 14 * this.share() - 7);
    }

    turn() {
        const numbers = this.turnNumbers();
        return this.dimensions === 2 ? { angle: numbers[0] } : { rotation: numbers };
    }
}

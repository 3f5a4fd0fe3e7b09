// Random worlds with every type of shape, and random changes and queries for them.
/** @import { Dice } from "./dice.mjs" */
/** @typedef {Record<string, any>} Json */
/** @typedef {Record<string, (dice: Dice) => Json>} Makers */

const LAYERS = ["level", "props", "étage"];
const REACH = 5;

/** @type {(dice: Dice, count: number) => Json} */
const points = (dice, count) => ({ points: dice.several(count, () => dice.vector(1.5)) });
/** @type {(dice: Dice) => Json} */
const rod = (dice) => ({ radius: dice.metres(0.2, 0.4), height: dice.metres(1, 2) });
/** @type {(dice: Dice) => number[] | undefined} */
const scale = (dice) => dice.maybe(0.5, [-1.1, 0.5 + dice.share(), 0.7]);

/** @type {(dice: Dice) => Json} */
export const triangles = (dice) => ({
    vertices: dice.several(40, () => dice.vector(2)),
    triangles: dice.several(150, (at) => [at % 40, (at + 1) % 40, (at * 7 + 2) % 40]),
});

/** @type {(dice: Dice) => Json} */
export const heights = (dice) => ({
    heights: dice.several(6, () =>
        dice.several(7, () => dice.maybe(0.95, dice.metres(-0.5, 0.5)) ?? null),
    ),
    spacing: dice.extents(2),
});

/** @type {(dice: Dice) => Json} */
const star = (dice) => ({
    points: dice.several(7, (at) => {
        const radius = dice.metres(0.4, 2);
        return [radius * Math.cos(0.9 * at), radius * Math.sin(0.9 * at)];
    }),
});

/** @type {(dice: Dice) => Json} */
const parts = (dice) => ({
    shapes: dice.several(3, (at) => ({
        ...solid(dice),
        name: at > 0 ? `part ${at}` : undefined,
        position: dice.vector(1),
    })),
});

/** @type {Record<number, Makers>} */
const SOLIDS = {
    2: {
        circle: (dice) => ({ radius: dice.metres(0.2, 1) }),
        rectangle: (dice) => ({ half_extents: dice.extents() }),
        capsule: rod,
    },
    3: {
        sphere: (dice) => ({ radius: dice.metres(0.2, 1) }),
        box: (dice) => ({ half_extents: dice.extents() }),
        obb: (dice) => ({ half_extents: dice.extents() }),
        lozenge: (dice) => ({ half_extents: dice.extents(2), radius: dice.metres(0.1, 0.4) }),
        hull: (dice) => ({ ...points(dice, 12), scale: scale(dice) }),
        capsule: rod,
        cylinder: rod,
        cone: rod,
    },
};

/** @type {Makers} */
const OF_EITHER_DIMENSIONS = {
    point: () => ({}),
    segment: (dice) => points(dice, 2),
    triangle: (dice) => points(dice, 3),
    aabb: (dice) => ({ min: dice.extents().map((size) => -size), max: dice.extents() }),
    halfspace: (dice) => ({ normal: dice.extents(), offset: -dice.metres(5, 7) }),
    compound: (dice) => ({ ...parts(dice), copies: dice.maybe(0.5, [dice.vector(2)]) }),
};

/** @type {Record<number, Makers>} */
export const SHAPES = {
    2: {
        ...SOLIDS[2],
        ...OF_EITHER_DIMENSIONS,
        polygon: star,
        polyline: (dice) => points(dice, 5),
        tiles: (dice) => ({
            cells: dice.several(4, () => dice.several(5, (at) => (at ? dice.pick([0, 1]) : 1))),
            size: dice.extents(),
        }),
    },
    3: {
        ...SOLIDS[3],
        ...OF_EITHER_DIMENSIONS,
        mesh: (dice) => ({ ...triangles(dice), scale: scale(dice) }),
        heightfield: (dice) => ({ ...heights(dice), scale: scale(dice) }),
    },
};

/** @type {(dice: Dice, makers: Makers) => Json} */
function shapeAmong(dice, makers) {
    const type = dice.pick(Object.keys(makers));
    return { type, ...makers[type](dice) };
}

/** @type {(dice: Dice) => Json} */
const solid = (dice) => shapeAmong(dice, SOLIDS[dice.dimensions]);
/** @type {(dice: Dice) => Json} */
const anyShape = (dice) => shapeAmong(dice, SHAPES[dice.dimensions]);
/** @type {(dice: Dice) => Json} */
const pose = (dice) => ({ position: dice.vector(REACH), ...dice.maybe(0.6, dice.turn()) });
/** @type {(dice: Dice) => number[][]} */
const hitboxPoses = (dice) => dice.several(3, () => [...dice.vector(1), ...dice.turnNumbers()]);

/** @type {(dice: Dice, id: string, shape: Json) => Json} */
const prop = (dice, id, shape) => ({
    id,
    shape,
    ...pose(dice),
    layer: dice.pick(LAYERS),
    ...dice.pick([{}, {}, {}, {}, { trigger: true }, { one_way: dice.extents() }]),
    data: dice.maybe(0.2, { weight: 0.5 }),
});

/** @type {(dice: Dice) => Json} */
const moverSettings = (dice) => ({
    max_speed: dice.metres(3, 9),
    step_height: dice.maybe(0.3, dice.metres(0, 0.6)),
    max_slope: dice.maybe(0.3, 20 + 50 * dice.share()),
    min_ledge: dice.maybe(0.3, dice.metres(0, 0.1)),
    flying: dice.maybe(0.15, true),
    drop_through: dice.maybe(0.5, true),
    blocked_by: dice.maybe(0.5, LAYERS.slice(0, 2)),
});

/** @type {(dice: Dice) => string[]} */
const moverIds = (dice) => Object.keys(SOLIDS[dice.dimensions]).map((type) => `a ${type}`);
/** @type {(dice: Dice) => string[]} */
const propIds = (dice) => Object.keys(SHAPES[dice.dimensions]);

/** @type {(dice: Dice, storedMeshes: string[]) => Json} */
export function randomWorld(dice, storedMeshes) {
    const props = Object.entries(SHAPES[dice.dimensions]).map(([type, make]) =>
        prop(dice, type, { type, ...make(dice) }),
    );
    const stored = storedMeshes.map((mesh) =>
        prop(dice, `stored ${mesh}`, { type: "mesh", mesh, scale: scale(dice) }),
    );
    const movers = Object.entries(SOLIDS[dice.dimensions]).map(([type, make]) => ({
        id: `a ${type}`,
        shape: { type, ...make(dice) },
        ...pose(dice),
        mover: moverSettings(dice),
        hitboxes: { type: "compound", ...parts(dice) },
        hitbox_poses: dice.maybe(0.5, hitboxPoses(dice)),
    }));
    return {
        dimensions: dice.dimensions,
        units_per_metre: dice.metre,
        gravity: dice.maybe(0.3, dice.vector(9)),
        durable: false,
        bodies: [...props, ...stored, ...movers],
    };
}

/** @type {(dice: Dice) => Json} */
export function randomChange(dice) {
    const replaced = dice.pick(propIds(dice));
    const upsert = [
        prop(dice, replaced, anyShape(dice)),
        { id: dice.pick(propIds(dice)), ...pose(dice), teleport: dice.maybe(0.5, true) },
        { id: dice.pick(moverIds(dice)), ...pose(dice), teleport: dice.maybe(0.5, true) },
        { id: dice.pick(moverIds(dice)), hitbox_poses: dice.pick([null, hitboxPoses(dice)]) },
        { id: dice.pick(moverIds(dice)), mover: moverSettings(dice) },
    ];
    // The stream does not tell where a move began if the same tick placed its body.
    const moves = moverIds(dice)
        .filter((id) => !upsert.some((body) => body.id === id))
        .map((body) => ({ body, motion: dice.vector(1) }));
    return { remove: [replaced], upsert, moves: [...moves, { body: "nobody", motion: [] }] };
}

/** @type {(dice: Dice) => Json} */
const filters = (dice) => ({
    layers: dice.maybe(0.15, [dice.pick(LAYERS), "default", "unused"]),
    exclude: dice.maybe(0.15, [dice.pick(propIds(dice)), 7]),
    triggers: dice.maybe(0.15, true),
    hitboxes: dice.maybe(0.15, true),
});

/** @type {(dice: Dice) => Json} */
const probe = (dice) =>
    dice.pick([
        { body: dice.pick([...moverIds(dice), ...propIds(dice)]) },
        { shape: { ...solid(dice), ...pose(dice) } },
        { shape: { ...anyShape(dice), ...pose(dice) } },
    ]);

/** @type {(dice: Dice, reach: number) => number[] | Json} */
function eitherForm(dice, reach) {
    const [x, y, z] = dice.vector(reach);
    return dice.maybe(0.1, { x, y, z }) ?? [x, y, z].slice(0, dice.dimensions);
}

/** @type {Makers} */
const QUERIES = {
    slide: (dice) => ({
        body: dice.pick(moverIds(dice)),
        from: dice.maybe(0.8, eitherForm(dice, REACH)),
        motion: eitherForm(dice, 2),
        drop: dice.maybe(0.2, true),
    }),
    raycast: (dice) => ({
        origin: eitherForm(dice, REACH),
        ...dice.pick([
            { to: dice.vector(REACH) },
            { direction: dice.vector(1), max_distance: dice.maybe(0.5, dice.metres(1, 9)) },
        ]),
        ...dice.pick([{}, { any: true }, { all: true }]),
    }),
    sweep: (dice) => ({ ...probe(dice), motion: eitherForm(dice, REACH) }),
    collide: probe,
    contact: (dice) => ({
        ...probe(dice),
        max_distance: dice.maybe(0.7, dice.metres(0, 2)),
        limit: dice.maybe(0.5, 3),
    }),
    trajectory: (dice) => ({
        origin: dice.vector(REACH),
        velocity: eitherForm(dice, 9),
        seconds: 3 * dice.share(),
        gravity: dice.maybe(0.3, dice.vector(9)),
        radius: dice.maybe(0.6, dice.metres(0, 0.3)),
        max_bounces: dice.maybe(0.7, 20),
        restitution: dice.maybe(0.5, dice.share()),
        friction: dice.maybe(0.5, dice.share()),
    }),
};

/** @type {(dice: Dice, count: number) => Json[]} As the items of a batch, `count` of each kind. */
export function randomQueries(dice, count) {
    return Object.entries(QUERIES).flatMap(([op, make]) =>
        dice.several(count, () => ({ op, ...make(dice), ...dice.maybe(0.5, filters(dice)) })),
    );
}

// Makes the world: the sample level's mesh, two blocks to hide behind, and a ladder up one of them.
import { readFile } from "node:fs/promises";
import { CLIMB_SPEED, GRAVITY } from "./public/movement.js";

/** @import { Client, Schemas } from "collided-client" */
/** @import { Level } from "./public/messages.js" */

export const WORLD = "arena";

/** @type {Schemas["Body"][]} */
const BODIES = [
    { id: "level", layer: "level", shape: { type: "mesh", mesh: WORLD } },
    { id: "west", layer: "level", shape: { type: "aabb", min: [-9, 0, -4], max: [-7, 3.5, 4] } },
    { id: "east", layer: "level", shape: { type: "aabb", min: [7, 0, -4], max: [9, 3.5, 4] } },
    {
        id: "ladder",
        layer: "ladders",
        shape: { type: "aabb", min: [-8.5, 0, 4], max: [-7.5, 3.5, 4.1] },
        trigger: ["players"],
        climb: CLIMB_SPEED,
    },
];

/**
 * Gives the world as it is before anyone joins, so that it can be sent to every player.
 * @param {Client} collided
 * @returns {Promise<Level>}
 */
export async function createLevel(collided) {
    const params = { path: { name: WORLD } };
    const file = await readFile(new URL("../level.obj", import.meta.url));
    await collided.put("/v1/meshes/{name}", { params, body: file });
    await collided.put("/v1/worlds/{name}", {
        params,
        body: { gravity: [0, -GRAVITY, 0], max_rewind: 0.6, durable: false, bodies: BODIES },
    });
    const world = await collided.get("/v1/worlds/{name}", { params });
    const geometry = await collided.get("/v1/meshes/{name}/geometry", { params });
    return /** @type {Level} */ ({ world, meshes: { [WORLD]: geometry } });
}

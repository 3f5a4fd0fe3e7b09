// Records what the real server says and answers of a random world, for a local world to repeat.
import { createClient } from "../../../api/client/dist/index.js";
import { heights, randomChange, randomQueries, randomWorld, triangles } from "./scenes.mjs";

/** @import { Server } from "../support/server.mjs" */
/** @import { Dice } from "./dice.mjs" */
/** @import { Json } from "./scenes.mjs" */
/** @typedef {{event?: any, queries: Json[], results: Json[]}} Step */
/** @typedef {{world: Json, meshes: Json, steps: Step[]}} Script */

const TICKS = 3;
const QUERIES_OF_EACH_KIND = 12;
const WORLD = "/v1/worlds/scripted";

/** @type {(server: Server, dice: Dice) => Promise<Json>} */
async function storeMeshes(server, dice) {
    await server.call("PUT /v1/meshes/rocks?scale=1.1&up=z", triangles(dice));
    await server.call("PUT /v1/meshes/field", heights(dice));
    const samples = Uint16Array.from(dice.several(81, () => 65535 * dice.share()));
    const query = `format=r16&size=${[4, 0.7, 5].map((size) => size * dice.metre)}`;
    await fetch(`${server.url}/v1/meshes/map?${query}`, { method: "PUT", body: samples });
    /** @type {Json} */
    const meshes = {};
    for (const name of ["rocks", "field", "map"]) {
        meshes[name] = await server.call(`GET /v1/meshes/${name}/geometry`);
    }
    return meshes;
}

/** @type {(server: Server, dice: Dice) => Promise<Step>} */
async function ask(server, dice) {
    const queries = randomQueries(dice, QUERIES_OF_EACH_KIND);
    const { results } = await server.call(`POST ${WORLD}/batch`, { queries });
    return { queries, results };
}

/** @type {(server: Server, dice: Dice) => Promise<Script>} */
export async function recordScript(server, dice) {
    const meshes = dice.dimensions === 3 ? await storeMeshes(server, dice) : {};
    await server.call(`PUT ${WORLD}`, randomWorld(dice, Object.keys(meshes)));
    const world = await server.call(`GET ${WORLD}`);
    const stream = createClient({ url: server.url }).events("scripted");
    await stream.next();
    const steps = [await ask(server, dice)];
    const follow = async () => {
        const { value: event } = await stream.next();
        steps.push({ event, ...(await ask(server, dice)) });
    };
    for (let tick = 1; tick <= TICKS; tick++) {
        await server.call(`POST ${WORLD}/tick`, { tick, time: tick / 30, ...randomChange(dice) });
        await follow();
    }
    await server.call(`PATCH ${WORLD}/bodies/a%20capsule`, { position: dice.vector(5) });
    await follow();
    await stream.return();
    await server.call(`DELETE ${WORLD}`);
    return { world, meshes, steps };
}

/**
 * Gives a local world's answers to each step. It also runs in a page, so it refers to nothing here.
 * @param {Script & {from: string}} script `from` is where to import the package from.
 */
export async function playScript({ from, world, meshes, steps }) {
    const { LocalWorld } = await import(from);
    const local = await LocalWorld.create(world, meshes);
    const answer = (/** @type {Json} */ { op, ...query }) => {
        try {
            return local[op](query);
        } catch (error) {
            const { code, detail } = Object(error).problem;
            return { error: { code, detail } };
        }
    };
    const answers = steps.map(({ event, queries }) => {
        if (event) {
            local.apply(event);
        }
        return queries.map(answer);
    });
    local.close();
    return answers;
}

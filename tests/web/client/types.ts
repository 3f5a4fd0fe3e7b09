// Compiled against the installed package, and never run. Each marked line must fail to compile.
import { createClient, ProblemError, type Schemas } from "collided-client";
import { LocalWorld } from "collided-client/local";

const collided = createClient({ url: "http://127.0.0.1:8080" });
const params = { path: { name: "arena" } };
const ball: Schemas["Shape"] = { type: "sphere", radius: 1, position: { x: 0, y: 1, z: 0 } };
const floor: Schemas["Shape"] = { type: "halfspace", normal: [0, 1, 0] };

const contact = await collided.post("/v1/contact", { body: { a: ball, b: floor } });
contact.distance satisfies number | null;
// @ts-expect-error: it may be null
contact.distance satisfies number;
// @ts-expect-error: a contact has no such member
void contact.fraction;

(await collided.get("/v1/worlds")).worlds[0].name satisfies string;
const conduct = await collided.get("/v1/worlds/{name}/conduct", {
    params: { ...params, query: { body: "ann" } },
});
conduct.movers[0].refused.too_fast satisfies number;
for (const refusal of conduct.movers[0].recent) {
    ("evidence" in refusal ? refusal.late : refusal.clamped) satisfies boolean;
}
(await collided.delete("/v1/worlds/{name}", { params })) satisfies undefined;
await collided.put("/v1/meshes/{name}", {
    params: { ...params, query: { up: "z" } },
    body: new Uint8Array(),
});
const map = await collided.put("/v1/worlds/{name}/map", {
    params: { ...params, query: { solid: "ground", durable: false } },
    body: new Uint8Array(),
});
map.markers[0].position[0] satisfies number;

// @ts-expect-error: there is no such route
await collided.post("/v1/contacts", { body: { a: ball, b: ball } });
// @ts-expect-error: the route has no GET
await collided.get("/v1/contact");
// @ts-expect-error: a stream is read by `events`
await collided.get("/v1/worlds/{name}/events", { params });
// @ts-expect-error: the body is needed
await collided.post("/v1/contact");
// @ts-expect-error: the name is needed
await collided.get("/v1/worlds/{name}");
// @ts-expect-error: a sphere needs a radius
await collided.post("/v1/contact", { body: { a: ball, b: { type: "sphere" } } });
// @ts-expect-error: the member is misspelt
await collided.post("/v1/sweep", { body: { a: ball, b: ball, motion: [1, 0, 0] } });
// @ts-expect-error: only a numbered tick is safe to send again
await collided.tick("arena", { time: 1 });

const { moves } = await collided.tick("arena", { tick: 1, time: 1 });
// @ts-expect-error: an invalid move has no position
void moves[0].position;
if (!("error" in moves[0])) {
    moves[0].position satisfies number[];
    moves[0].ground?.normal satisfies number[] | undefined;
}
await collided.tick("arena", {
    tick: 2,
    time: 2,
    upsert: [{ id: "bot", mover: { min_ledge: null, glide_fall_speed: 4 } }],
    moves: [{ body: "bot", motion: [1, 0, 0], contacts: true }],
});

await collided.tick("arena", {
    tick: 3,
    time: 3,
    paused: 0.5,
    upsert: [
        { id: "ladder", trigger: true, climb: 3, launch: null },
        { id: "pad", trigger: true, launch: { velocity: [0, 9, 0], seconds: 0.1 } },
        { id: "bot", mover: { air_jumps: 1, wall_jumps: 2, wall_slide_speed: null } },
        { id: "deck", one_way: [0, 1, 0] },
        { id: "bot", mover: { turns: "upright", drop_through: true } },
    ],
    moves: [
        { body: "bot", motion: [0, -1, 0], drop: true },
        { body: "bot", to: [0, 0, 0], rotation: [0, 1, 0, 0] },
    ],
});

const packed = createClient({ url: "http://127.0.0.1:8080", format: "msgpack" });
const mesh = { type: "mesh" as const, vertices: new Float32Array(9), triangles: [0, 1, 2] };
await packed.post("/v1/contact", { body: { a: ball, b: mesh } });
await packed.tick("arena", { tick: 3, time: 3, upsert: [{ id: "level", shape: mesh }] });
const posed = [{ id: "bot", hitbox_poses: new Float32Array(7) }];
const flight = { origin: [0, 1, 0], velocity: [9, 0, 0], seconds: 1, hitboxes: true };
await packed.tick("arena", {
    tick: 4,
    time: 4,
    upsert: posed,
    queries: [{ op: "trajectory", ...flight }],
});
// @ts-expect-error: there is no such format
createClient({ url: "http://127.0.0.1:8080", format: "cbor" });

try {
    for await (const event of collided.events("arena")) {
        if (event.type === "tick") {
            event.data.remove satisfies string[];
        }
    }
} catch (error) {
    if (error instanceof ProblemError) {
        error.problem.pointer satisfies string | undefined;
    }
}

const local = await LocalWorld.create(await collided.get("/v1/worlds/{name}", { params }), {
    level: await collided.get("/v1/meshes/{name}/geometry", { params }),
});
for await (const event of collided.events("arena")) {
    if (event.type === "tick") {
        local.apply(event);
        local.apply(event.data);
    }
}
local.apply({ upsert: [{ id: "ann", position: [0, 1, 0] }], remove: ["bob"] });
local.slide({ body: "ann", motion: [1, 0, 0] }).position[0] satisfies number;
local.collide({ shape: ball }).bodies[0] satisfies string;
// @ts-expect-error: a local world has no past
local.slide({ body: "ann", motion: [1, 0, 0], at: 1 });
// @ts-expect-error: a slide needs a motion
local.slide({ body: "ann" });

// The public face of collided-client/local. docs/client.md is its manual.
import { ProblemError } from "../problem.js";
import type { Schemas, Sendable } from "../routes.js";
import { loadModule, type Address, type Module, type QueryName } from "./module.js";
import { readReply } from "./reply.js";
import { writeRequest } from "./request.js";

export { ProblemError };
export type { Schemas };

/** Each stored mesh's geometry, by the name that shapes give. */
export type Meshes = Record<string, Sendable<Schemas["StoredGeometry"]>>;

/** A `tick` event's data, or a tick's `upsert` and `remove`. */
export type Change =
    | Schemas["TickEvent"]
    | Sendable<Pick<Partial<Schemas["Tick"]>, "tick" | "time" | "upsert" | "remove">>;

type Query<Name extends keyof Schemas> = Sendable<Omit<Schemas[Name], "at">>;

let isInCall = false;

/** Runs one call of the module, and frees its request whatever happens. */
function inCall<Result>(module: Module, run: () => Result): Result {
    if (isInCall) {
        throw new Error("A local world cannot be used from a getter or `toJSON` of a request.");
    }
    isInCall = true;
    try {
        return run();
    } finally {
        isInCall = false;
        module.exports.local_end();
    }
}

function check(module: Module, result: number): number {
    if (result === 0) {
        throw new ProblemError(readReply(module) as Schemas["Problem"]);
    }
    return result;
}

/** No query reads a body's `data`, so it is not copied. */
function withoutData(request: object, key: "bodies" | "upsert"): unknown {
    const bodies: unknown = Object(request)[key];
    if (!Array.isArray(bodies)) {
        return request;
    }
    const bare = bodies.map((body) => (body?.data == null ? body : { ...body, data: undefined }));
    return { ...request, [key]: bare };
}

/** A copy of a world that answers as the server does. Bad input throws a `ProblemError`. */
export class LocalWorld {
    readonly #module: Module;
    #address: Address;

    private constructor(module: Module, address: Address) {
        this.#module = module;
        this.#address = address;
    }

    /** Takes a world as `GET` or a `snapshot` gives it, and the meshes that its shapes name. */
    static async create(
        document: Sendable<Schemas["World"]>,
        meshes: Meshes = {},
    ): Promise<LocalWorld> {
        const module = await loadModule();
        return inCall(module, () => {
            const world = writeRequest(module, withoutData(document, "bodies"));
            const address = module.exports.local_create(world, writeRequest(module, meshes));
            return new LocalWorld(module, check(module, address));
        });
    }

    /** Gives the geometry of meshes that later changes will name. */
    addMeshes(meshes: Meshes): void {
        inCall(this.#module, () => this.#send("add_meshes", meshes));
    }

    /** Makes the whole change, or throws and makes none of it. */
    apply(event: Change | { type: "tick"; data: Change }): void {
        const isWrapped = Object(event).type === "tick";
        const change = isWrapped ? (event as { data: Change }).data : event;
        inCall(this.#module, () => this.#send("apply", withoutData(change, "upsert")));
    }

    slide(query: Query<"WorldSlide">): Schemas["Slide"] {
        return this.#ask("slide", query);
    }

    raycast(query: Query<"WorldRaycast">): Schemas["WorldRayHit"] {
        return this.#ask("raycast", query);
    }

    sweep(query: Query<"WorldSweep">): Schemas["SweepHit"] {
        return this.#ask("sweep", query);
    }

    collide(query: Query<"WorldCollide">): Schemas["Overlaps"] {
        return this.#ask("collide", query);
    }

    contact(query: Query<"WorldContact">): Schemas["Contacts"] {
        return this.#ask("contact", query);
    }

    trajectory(query: Query<"WorldTrajectory">): Schemas["Trajectory"] {
        return this.#ask("trajectory", query);
    }

    /** Frees the world. Any later call but this one throws. */
    close(): void {
        inCall(this.#module, () => this.#module.exports.local_destroy(this.#address));
        this.#address = 0;
    }

    #send(name: QueryName | "apply" | "add_meshes", request: unknown): void {
        if (this.#address === 0) {
            throw new Error("This local world is closed.");
        }
        const module = this.#module;
        check(
            module,
            module.exports[`local_${name}`](this.#address, writeRequest(module, request)),
        );
    }

    #ask<Reply>(name: QueryName, query: object): Reply {
        return inCall(this.#module, () => {
            this.#send(name, query);
            return readReply(this.#module) as Reply;
        });
    }
}

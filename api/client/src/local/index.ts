// The public face of collided-client/local. docs/client.md is its manual.
import { ProblemError } from "../problem.js";
import type { Schemas, Sendable } from "../routes.js";
import { loadModule, type Address, type Module, type Operation } from "./module.js";
import { readReply } from "./reply.js";
import { writeRequest } from "./request.js";
import { Slides } from "./slide.js";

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
    return result >>> 0;
}

/** No query reads a body's `data`, so it is not copied. */
function withoutData(request: object, key: "bodies" | "upsert"): unknown {
    const bodies: unknown = Object(request)[key];
    if (!Array.isArray(bodies)) {
        return request;
    }
    const bare = bodies.map((body) => (body?.data ? { ...body, data: undefined } : body));
    return { ...request, [key]: bare };
}

/** A copy of a world that answers as the server does. Bad input throws a `ProblemError`. */
export class LocalWorld {
    readonly #module: Module;
    readonly #slides: Slides;
    #address: Address;

    private constructor(module: Module, address: Address, isFlat: boolean) {
        this.#module = module;
        this.#slides = new Slides(module, isFlat);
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
            return new LocalWorld(module, check(module, address), document.dimensions === 2);
        });
    }

    /** Gives the geometry of meshes that later changes will name. */
    addMeshes(meshes: Meshes): void {
        inCall(this.#module, () => this.#send(this.#module.exports.local_add_meshes, meshes));
    }

    /** Makes the whole change, or throws and makes none of it. */
    apply(event: Change | { type: "tick"; data: Change }): void {
        const isWrapped = Object(event).type === "tick";
        const change = isWrapped ? (event as { data: Change }).data : event;
        this.#slides.forgetTexts();
        inCall(this.#module, () =>
            this.#send(this.#module.exports.local_apply, withoutData(change, "upsert")),
        );
    }

    slide(query: Query<"WorldSlide">): Schemas["Slide"] {
        const { local_slide } = this.#module.exports;
        return inCall(this.#module, () => {
            const plain = this.#slides.tryPlain(this.#openAddress(), query ?? {});
            return this.#slides.read(plain || this.#send(local_slide, query));
        });
    }

    raycast(query: Query<"WorldRaycast">): Schemas["WorldRayHit"] {
        return this.#ask(this.#module.exports.local_raycast, query);
    }

    sweep(query: Query<"WorldSweep">): Schemas["SweepHit"] {
        return this.#ask(this.#module.exports.local_sweep, query);
    }

    collide(query: Query<"WorldCollide">): Schemas["Overlaps"] {
        return this.#ask(this.#module.exports.local_collide, query);
    }

    contact(query: Query<"WorldContact">): Schemas["Contacts"] {
        return this.#ask(this.#module.exports.local_contact, query);
    }

    trajectory(query: Query<"WorldTrajectory">): Schemas["Trajectory"] {
        return this.#ask(this.#module.exports.local_trajectory, query);
    }

    /** Frees the world. Any later call but this one throws. */
    close(): void {
        inCall(this.#module, () => this.#module.exports.local_destroy(this.#address));
        this.#address = 0;
    }

    #openAddress(): Address {
        if (this.#address === 0) {
            throw new Error("This local world is closed.");
        }
        return this.#address;
    }

    #send(operation: Operation, request: unknown): number {
        const world = this.#openAddress();
        return check(this.#module, operation(world, writeRequest(this.#module, request)));
    }

    #ask<Reply>(operation: Operation, query: object): Reply {
        return inCall(this.#module, () => {
            this.#send(operation, query);
            return readReply(this.#module) as Reply;
        });
    }
}

// The package's whole public face. docs/client.md is its manual.
import { followWorld, type WorldEvent } from "./events.js";
import type { Call, Schemas } from "./routes.js";
import { sendTick, type NumberedTick, type TickOptions } from "./tick.js";
import { createTransport, type ClientOptions, type Request } from "./transport.js";

export { ProblemError } from "./problem.js";
export type { ClientOptions, Schemas, TickOptions, WorldEvent };

/** Each call gives the reply's value, or throws a `ProblemError` if the server refuses. */
export interface Client {
    get: Call<"get">;
    put: Call<"put">;
    post: Call<"post">;
    patch: Call<"patch">;
    delete: Call<"delete">;

    /** Sends one frame, and the same bytes again while it is safe to. Await it before the next. */
    tick(world: string, tick: NumberedTick, options?: TickOptions): Promise<Schemas["TickResult"]>;

    /** Gives a world's snapshot, then each change, until the stream ends or the loop is left. */
    events(world: string, options?: { signal?: AbortSignal }): AsyncGenerator<WorldEvent, void>;
}

export function createClient(options: ClientOptions): Client {
    const send = createTransport(options);
    const { format = "json" } = options;

    function call<Method extends Request["method"]>(method: Method) {
        const untyped = (route: string, request?: object) => send({ ...request, method, route });
        return untyped as Call<Method>;
    }

    return {
        get: call("get"),
        put: call("put"),
        post: call("post"),
        patch: call("patch"),
        delete: call("delete"),
        tick: (world, tick, tickOptions) => sendTick(send, format, world, tick, tickOptions),
        events: (world, { signal } = {}) => followWorld(send, world, signal),
    };
}

// What each route takes and gives, worked out from the generated types.
import type { components, paths } from "./schema.js";

/** The OpenAPI document's schemas by name, such as `Schemas["Shape"]`. */
export type Schemas = components["schemas"];

export type Method = "get" | "put" | "post" | "patch" | "delete";

/** A stream has no one reply to give, so it is read by `events` instead. */
export const EVENTS_ROUTE = "/v1/worlds/{name}/events";

type Route = Exclude<keyof paths, typeof EVENTS_ROUTE>;

type RouteWith<M extends Method> = {
    [R in Route]: paths[R][M] extends { responses: object } ? R : never;
}[Route];

type Content<Message> = Message extends { content: infer Media } ? Media[keyof Media] : undefined;

type Reply<Operation> = Operation extends { responses: infer Responses }
    ? Content<Responses[keyof Responses & (200 | 201 | 204)]>
    : never;

type Params<Operation> = Operation extends { parameters: infer Given }
    ? Given extends { path: object }
        ? { params: Given }
        : { params?: Given }
    : never;

/** The members whose flat list of coordinates MessagePack can carry as 32-bit floats. */
export const COORDINATE_LISTS = ["vertices", "hitbox_poses"] as const;

/** A request may hold a `Float32Array` where a reply always has a list. */
export type Sendable<Value> = Value extends Blob | ArrayBuffer | ArrayBufferView
    ? Value
    : Value extends object
      ? {
            [Key in keyof Value]: Key extends (typeof COORDINATE_LISTS)[number]
                ? Value[Key] | Float32Array
                : Sendable<Value[Key]>;
        }
      : Value;

type Body<Operation> = Operation extends { requestBody: infer Message }
    ? { body: Sendable<Content<Message>> }
    : { body?: never };

type Options<Operation> = Params<Operation> & Body<Operation> & { signal?: AbortSignal };

/** The options may be left out when all of their members may. */
type Arguments<Given> = Partial<Given> extends Given ? [options?: Given] : [options: Given];

export type Call<M extends Method> = <R extends RouteWith<M>>(
    route: R,
    ...options: Arguments<Options<paths[R][M]>>
) => Promise<Reply<paths[R][M]>>;

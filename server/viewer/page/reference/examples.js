// A route's example as a command, and the commands that an empty server needs before it.
import { curlCommand, route } from "../api.js";

/** @import { Operation } from "./operation.js" */

const MESH_PATH = "/v1/meshes/{name}";

/** @param {Operation} operation */
function exampleBody({ requestBody }) {
    return requestBody?.content?.["application/json"]?.example;
}

/**
 * The examples of the parameters that go in one place, by name.
 * @param {Operation} operation
 * @param {"path" | "query"} place
 * @returns {Record<string, string>}
 */
function exampleValues({ parameters }, place) {
    const given = parameters.filter((each) => each.in === place && each.example !== undefined);
    return Object.fromEntries(given.map(({ name, example }) => [name, `${example}`]));
}

/** @param {Operation} operation */
export function scopeOf({ security }) {
    return security?.[0]?.bearer?.[0];
}

/**
 * @param {Operation} operation
 * @param {string} type
 */
export function repliesWith({ responses }, type) {
    return Boolean(responses[200]?.content?.[type]);
}

/**
 * Without these, curl holds back a stream, and refuses to write a file to a terminal.
 * @param {Operation} operation
 */
function optionsFor(operation) {
    if (repliesWith(operation, "application/gzip")) {
        return "-o recording.jsonl.gz";
    }
    return repliesWith(operation, "text/event-stream") ? "-N" : "";
}

/**
 * @param {Operation} operation
 * @param {Record<string, string>} names What to put into the path.
 */
export function exampleCommand(operation, names = exampleValues(operation, "path")) {
    const path = operation.path.replace(/\{(\w+)\}/g, (_, name) => route`${names[name]}`);
    const query = `${new URLSearchParams(exampleValues(operation, "query"))}`;
    return curlCommand(
        operation.method,
        query ? `${path}?${query}` : path,
        exampleBody(operation),
        {
            isOpen: !scopeOf(operation),
            options: optionsFor(operation),
        },
    );
}

/**
 * The commands that make the world or mesh in an example's path, and the mesh in its body.
 * @param {Operation} operation
 * @param {Operation[]} operations
 * @returns {string[]}
 */
export function preparationFor(operation, operations) {
    const makers = operations.filter(({ method }) => method === "PUT");
    const needsOwner = "404" in operation.responses;
    const needsMesh = JSON.stringify(exampleBody(operation) ?? {}).includes('"mesh":');
    const owner = makers.find(({ path }) => needsOwner && operation.path.startsWith(path));
    if (owner) {
        const names = exampleValues(operation, "path");
        return [...preparationFor(owner, operations), exampleCommand(owner, names)];
    }
    const mesh = makers.find(({ path }) => needsMesh && path === MESH_PATH);
    return mesh ? [exampleCommand(mesh)] : [];
}

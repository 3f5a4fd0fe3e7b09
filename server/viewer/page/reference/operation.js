// The page of one route: what it takes, what it gives, and an example of each.
import { usesTokens } from "../api.js";
import { curlButton, element } from "../dom.js";
import { jsonBlock } from "../format.js";
import { exampleCommand, preparationFor, repliesWith, scopeOf } from "./examples.js";
import { prose } from "./schemas.js";

/** @import { Child } from "../dom.js" */
/** @import { Schema, Schemas } from "./schemas.js" */

/**
 * @typedef {{$ref?: string, name: string, in: string, required?: boolean, description?: string,
 *     example?: string, schema: Schema}} Parameter
 * @typedef {{$ref?: string, description?: string,
 *     content?: Record<string, {schema?: Schema, example?: unknown}>}} Message
 */

/**
 * @typedef {object} Operation
 * @property {string} method
 * @property {string} path
 * @property {string} operationId
 * @property {string[]} tags
 * @property {string} summary
 * @property {string} [description]
 * @property {{bearer?: string[]}[]} [security]
 * @property {Parameter[]} parameters
 * @property {Message} [requestBody]
 * @property {Record<string, Message>} responses
 */

const EXAMPLE_WIDTH = 52;

/** @param {string} method */
export function methodBadge(method) {
    return element("span", { className: `badge method-${method.toLowerCase()}` }, method);
}

/** @param {Message | undefined} message */
function contentOf(message) {
    return Object.values(message?.content ?? {})[0] ?? {};
}

/**
 * @param {string} title
 * @param {Child[]} rows
 * @param {unknown} [example]
 */
function part(title, rows, example) {
    return element(
        "section",
        { className: "part" },
        element("h3", {}, title),
        element("div", { className: "members" }, ...rows),
        example !== undefined && jsonBlock(example, EXAMPLE_WIDTH),
    );
}

/**
 * @param {string} title
 * @param {Message} message
 * @param {Schemas} schemas
 */
function messagePart(title, message, schemas) {
    const { schema, example } = contentOf(message);
    const note = message.description && element("p", {}, ...prose(message.description));
    return part(title, [note, ...(schema ? schemas.rowsOf(schema) : [])], example);
}

/**
 * @param {Operation} operation
 * @param {Schemas} schemas
 */
function replyParts({ responses }, schemas) {
    const [[status, success], ...others] = Object.entries(responses);
    const rows = others.map(([code, response]) => {
        const { description } = schemas.resolve(response);
        const name = code === "default" ? "other" : code;
        return schemas.row(
            name,
            { ...contentOf(schemas.resolve(response)).schema, description },
            false,
        );
    });
    return [
        messagePart(`Reply ${status}`, schemas.resolve(success), schemas),
        rows.length > 0 && part("Other replies", rows),
    ];
}

/**
 * @param {string} id
 * @param {string} title
 * @param {string} note
 * @param {string} command
 */
function commandPart(id, title, note, command) {
    return element(
        "section",
        { id, className: "command" },
        element(
            "header",
            {},
            element("h3", {}, title),
            curlButton(() => command),
        ),
        note && element("p", {}, ...prose(note)),
        element("pre", { tabIndex: 0 }, command),
    );
}

/**
 * @param {Operation} operation
 * @param {Operation[]} operations
 */
function exampleParts(operation, operations) {
    const preparation = preparationFor(operation, operations).join("\n");
    const setToken = (/** @type {string | undefined} */ scope) =>
        scope && usesTokens() ? `Set \`COLLIDED_TOKEN\` to ${tokenInWords(scope)}.` : "";
    const isEndless = repliesWith(operation, "text/event-stream");
    const first = `This makes what the example needs, and replaces what has the same name. ${setToken("admin")}`;
    const then = `${setToken(scopeOf(operation))} ${isEndless ? "It runs until you stop it." : ""}`;
    return [
        preparation && commandPart("preparation", "Run this first", first, preparation),
        commandPart("example", "Example", then.trim(), exampleCommand(operation)),
    ];
}

/** @param {string} scope */
function tokenInWords(scope) {
    return scope === "admin" ? "the server's own `--token`" : "your token";
}

/** @param {Operation} operation */
function accessInWords(operation) {
    const scope = scopeOf(operation);
    return scope
        ? `Where tokens are in use, it needs the scope \`${scope}\`.`
        : "It needs no token.";
}

/**
 * @param {Operation} operation
 * @param {Operation[]} operations
 * @param {Schemas} schemas
 */
export function operationPage(operation, operations, schemas) {
    const { method, path, summary, description = "", parameters, requestBody } = operation;
    const parameterRows = parameters.map(({ name, schema, required = false, ...rest }) => {
        const about = `In the ${rest.in}. ${rest.description ?? ""}`;
        return schemas.row(name, { ...schema, description: about }, required);
    });
    return [
        element("h1", {}, ...prose(summary)),
        element("header", {}, methodBadge(method), element("code", {}, path)),
        element("p", {}, ...prose(`${description} ${accessInWords(operation)}`)),
        ...exampleParts(operation, operations),
        parameterRows.length > 0 && part("Parameters", parameterRows),
        requestBody && messagePart("Request", requestBody, schemas),
        ...replyParts(operation, schemas),
    ];
}

// The reference: the routes of the server's own OpenAPI file, in a list and one at a time.
import { fetchJson, messageOf, probeForTokens } from "../api.js";
import { byId, element, fill, inputById } from "../dom.js";
import { methodBadge, operationPage } from "./operation.js";
import { Schemas, prose } from "./schemas.js";

/** @import { Operation, Parameter } from "./operation.js" */

/**
 * @typedef {object} OpenApi
 * @property {{title: string, version: string, summary: string, description: string}} info
 * @property {{name: string, description: string}[]} tags
 * @property {Record<string, Record<string, Operation> & {parameters?: Parameter[]}>} paths
 */

const METHODS = ["get", "post", "put", "patch", "delete"];

/**
 * An operation's own parameter replaces its path's of the same name.
 * @param {OpenApi} document
 * @param {(Parameter[] | undefined)[]} lists
 */
function mergedParameters(document, ...lists) {
    const schemas = new Schemas(document);
    const all = lists.flatMap((list = []) => list.map((each) => schemas.resolve(each)));
    return [...new Map(all.map((each) => [`${each.in} ${each.name}`, each])).values()];
}

/**
 * @param {OpenApi} document
 * @returns {Operation[]}
 */
function operationsOf(document) {
    return Object.entries(document.paths).flatMap(([path, item]) =>
        METHODS.filter((method) => method in item).map((method) => ({
            ...item[method],
            method: method.toUpperCase(),
            path,
            parameters: mergedParameters(document, item.parameters, item[method].parameters),
        })),
    );
}

/**
 * @param {Operation} operation
 * @param {string} chosen
 */
function linkTo({ operationId, method, path, summary }, chosen) {
    const ariaCurrent = operationId === chosen ? "true" : null;
    const href = `#reference/${operationId}`;
    const link = element("a", { className: "row route", href, title: summary, ariaCurrent });
    return fill(link, methodBadge(method), element("code", {}, path));
}

/**
 * @param {OpenApi} document
 * @param {Operation[]} operations
 * @param {(tag: OpenApi["tags"][0], tagged: Operation[]) => HTMLElement} show
 */
function byTag({ tags }, operations, show) {
    return tags.flatMap((tag) => {
        const tagged = operations.filter((operation) => operation.tags.includes(tag.name));
        return tagged.length > 0 ? show(tag, tagged) : [];
    });
}

/** @param {OpenApi} document */
function overview(document) {
    const { title, version, summary, description } = document.info;
    const summaryOf = (/** @type {Operation} */ operation) => {
        const link = linkTo(operation, "");
        link.append(element("span", { className: "aside" }, ...prose(operation.summary)));
        return link;
    };
    return [
        element("h1", {}, `${title} ${version}`),
        element("p", {}, ...prose(`${summary} ${description}`)),
        element(
            "p",
            {},
            "All of this comes from ",
            element("a", { href: "openapi.json" }, "openapi.json"),
            ".",
        ),
        ...byTag(document, operationsOf(document), (tag, tagged) =>
            element("section", {}, element("h3", {}, tag.description), ...tagged.map(summaryOf)),
        ),
    ];
}

export class Reference {
    /** @type {OpenApi | undefined} */
    #document;
    #chosen = "";

    constructor() {
        byId("route-search").addEventListener("input", () => this.#showList());
    }

    /** @param {string} chosen An operation's id, or nothing for the overview. */
    async enter(chosen) {
        this.#chosen = chosen;
        try {
            this.#document ??= await this.#load();
            this.#showList();
            this.#showPage();
        } catch (error) {
            fill(byId("route"), element("p", { className: "complaint" }, messageOf(error)));
        }
    }

    /** @returns {Promise<OpenApi>} */
    async #load() {
        fill(byId("route"), element("p", {}, "Waiting for the server…"));
        const [document] = await Promise.all([fetchJson("/openapi.json"), probeForTokens()]);
        return document;
    }

    #showList() {
        if (!this.#document) {
            return;
        }
        const sought = inputById("route-search").value.toLowerCase();
        const found = operationsOf(this.#document).filter(({ method, path, summary }) =>
            `${method} ${path} ${summary}`.toLowerCase().includes(sought),
        );
        const sections = byTag(this.#document, found, (tag, tagged) => {
            const links = tagged.map((operation) => linkTo(operation, this.#chosen));
            return element("section", {}, element("h2", {}, tag.name), ...links);
        });
        const nothing = element("section", { className: "note" }, "No route holds that text.");
        fill(byId("routes"), ...sections, found.length === 0 && nothing);
    }

    #showPage() {
        const document = this.#document;
        if (!document) {
            return;
        }
        const operations = operationsOf(document);
        const chosen = operations.find((each) => each.operationId === this.#chosen);
        const page = chosen
            ? operationPage(chosen, operations, new Schemas(document))
            : overview(document);
        fill(byId("route"), ...page).scrollTop = 0;
    }
}

// The playground: each change to the setup goes to the server, whose answer is drawn and listed.
import { Refusal, curlCommand, fetchJson, messageOf } from "../api.js";
import { byId, curlButton, element, fill, inputById, onChoice } from "../dom.js";
import { jsonBlock, shortened } from "../format.js";
import { Stage } from "../scene/stage.js";
import { READERS } from "./answers.js";
import { allowDragging } from "./dragging.js";
import { showForm } from "./form.js";
import { firstSetup, requestOf } from "./setup.js";
import { Table } from "./table.js";

/** @import { Setup } from "./setup.js" */

/**
 * @param {string} tone
 * @param {string} headline
 * @param {string} detail
 */
function showOutcome(tone, headline, detail) {
    const outcome = byId("outcome");
    outcome.className = `outcome tone-${tone}`;
    fill(outcome, element("h2", {}, headline), element("p", {}, detail));
}

/**
 * @param {Setup} setup
 * @param {string} status
 * @param {unknown} reply
 */
function showExchange(setup, status, reply) {
    fill(byId("request-line"), `POST /v1/${setup.query}`);
    fill(byId("request"), jsonBlock(requestOf(setup)));
    fill(byId("reply-line"), status);
    fill(
        byId("reply"),
        reply !== undefined &&
            jsonBlock(inputById("every-digit").checked ? reply : shortened(reply)),
    );
}

export class Playground {
    /** Whether a plain drag turns a shape, rather than moving it. */
    turns = false;

    #stage = new Stage(byId("playground-stage"));
    #isFramed = false;
    #isAsking = false;
    #isStale = false;

    constructor() {
        this.table = new Table(this.#stage, firstSetup(3, "contact"));
        allowDragging(this.#stage, this, () => this.#showAll());
        onChoice("drag-tool", (tool) => (this.turns = tool === "turn"));
        onChoice("dimensions", (dimensions) => this.#changeSpace(Number(dimensions)));
        onChoice("query", (query) => {
            this.table.setup.query = query;
            this.table.showReading(undefined);
            this.#showAll();
        });
        byId("every-digit").addEventListener("change", () => this.#showScene());
        byId("playground-fit").addEventListener("click", () => this.table.frame());
        byId("request-line").after(curlButton(() => this.#command()));
    }

    enter() {
        this.#showAll();
        if (!this.#isFramed) {
            this.#isFramed = true;
            this.table.frame();
        }
    }

    #command() {
        const { setup } = this.table;
        return curlCommand("POST", `/v1/${setup.query}`, requestOf(setup));
    }

    /** @param {number} dimensions */
    #changeSpace(dimensions) {
        this.table.clear();
        this.table = new Table(this.#stage, firstSetup(dimensions, this.table.setup.query));
        this.#showAll();
        this.table.frame();
    }

    #showAll() {
        showForm(this.table.setup, () => this.#showScene());
        this.#showScene();
    }

    /** One request is out at a time, and the changes made meanwhile go in the next. */
    async #showScene() {
        this.table.showSetup();
        this.#isStale = true;
        if (this.#isAsking) {
            return;
        }
        this.#isAsking = true;
        while (this.#isStale) {
            this.#isStale = false;
            await this.#ask(this.table);
        }
        this.#isAsking = false;
    }

    /** @param {Table} table */
    async #ask(table) {
        const setup = structuredClone(table.setup);
        const call = { method: "POST", body: requestOf(setup) };
        try {
            const answer = await fetchJson(`/v1/${setup.query}`, call);
            const reading = READERS[setup.query](answer, setup);
            table.showReading(reading);
            showOutcome(reading.met ? "answer" : "good", reading.headline, reading.detail);
            showExchange(setup, "200", answer);
        } catch (error) {
            const { status = 0, problem = undefined } = error instanceof Refusal ? error : {};
            table.showReading(undefined);
            showOutcome("bad", status ? "Refused" : "No answer", messageOf(error));
            showExchange(setup, status ? `${status}` : "none", problem);
        }
    }
}

// The playground: each change to the setup goes to the server, whose answer is drawn and listed.
import { Refusal, curlCommand, fetchJson, messageOf } from "../api.js";
import { byId, curlButton, onChoice, say } from "../dom.js";
import { Stage } from "../scene/stage.js";
import { meshesOf } from "../scene/stored_meshes.js";
import { READERS } from "./answers.js";
import { allowDragging } from "./dragging.js";
import { showOutcome, showRequest } from "./exchange.js";
import { blamesMeasure, culpritOf, sideAt, unfinishedIn } from "./faults.js";
import { markFault, showForm } from "./form.js";
import { Inquiry } from "./inquiry.js";
import { saveWork, savedWork } from "./saving.js";
import { bareShapeOf, firstSetup, requestOf, sidesInUse } from "./setup.js";
import { Table } from "./table.js";

/** @import { Outcome } from "./exchange.js" */
/** @import { Setup } from "./setup.js" */

const WAITING = {
    tone: "prop",
    headline: "Waiting for the server…",
    detail: "It has not answered this request yet.",
    status: "none yet",
};

/**
 * @param {string} id A group of radio buttons.
 * @param {string | number} value
 */
function showChoice(id, value) {
    for (const radio of byId(id).querySelectorAll("input")) {
        radio.checked = radio.value === `${value}`;
    }
}

/**
 * @param {Setup} setup
 * @param {string} pointer
 * @returns {Outcome}
 */
function unsent(setup, pointer) {
    const detail = "The marked field is unfinished. It needs a number, or a list in JSON.";
    const headline = `Not sent${culpritOf(setup, pointer)}`;
    return { tone: "bad", headline, detail, status: "none" };
}

export class Playground {
    /** Whether a plain drag turns a shape, rather than moving it. */
    turns = false;

    #work = savedWork();
    #stage = new Stage(byId("playground-stage"));
    #copy = curlButton(() => curlCommand("POST", this.#path, requestOf(this.#setup)));
    #isFramed = false;
    #inquiry = new Inquiry(
        (signal) => this.#ask(signal),
        () => this.#showUnanswered(WAITING),
    );

    constructor() {
        this.table = new Table(this.#stage, this.#setup, () => this.#showScene());
        allowDragging(this.#stage, this, () => this.#showAll());
        showChoice("dimensions", this.#work.dimensions);
        showChoice("query", this.#setup.query);
        onChoice("drag-tool", (tool) => (this.turns = tool === "turn"));
        onChoice("dimensions", (dimensions) => this.#changeSpace(Number(dimensions)));
        onChoice("query", (query) => {
            this.#setup.query = query;
            this.#askAnew();
        });
        byId("playground-fit").addEventListener("click", () => this.table.frame());
        byId("playground-reset").addEventListener("click", () => {
            const { dimensions } = this.#work;
            this.#work.setups[dimensions] = firstSetup(dimensions);
            this.#changeSpace(dimensions);
        });
        byId("request-line").after(this.#copy);
    }

    get #setup() {
        return this.#work.setups[this.#work.dimensions];
    }

    get #path() {
        return `/v1/${this.#setup.query}`;
    }

    enter() {
        this.#askAnew();
        if (!this.#isFramed) {
            this.#isFramed = true;
            this.table.frame();
        }
    }

    leave() {
        this.#inquiry.cancel();
    }

    /** @param {number} dimensions */
    #changeSpace(dimensions) {
        this.#work.dimensions = dimensions;
        this.#setup.query = this.table.setup.query;
        this.table.clear();
        this.table = new Table(this.#stage, this.#setup, () => this.#showScene());
        this.#askAnew();
        this.table.frame();
    }

    /** For a change after which the last answer is not even close. */
    #askAnew() {
        this.#inquiry.cancel();
        this.#showUnanswered(WAITING);
        this.#showAll();
    }

    #showAll() {
        showForm(this.#setup, () => this.#takeChange());
        this.#takeChange();
    }

    #takeChange() {
        const request = requestOf(this.#setup);
        const unfinished = unfinishedIn(request);
        saveWork(this.#work);
        this.#showScene();
        showRequest(this.#path, unfinished ? undefined : request);
        this.#copy.disabled = Boolean(unfinished);
        if (unfinished) {
            this.#inquiry.cancel();
            this.#showUnanswered(unsent(this.#setup, unfinished), unfinished);
        } else {
            this.#inquiry.renew();
        }
    }

    #showScene() {
        this.table.showSetup();
        say(byId("playground-note"), this.table.maker.notes.join(" "));
    }

    /**
     * @param {Outcome} outcome
     * @param {string} [pointer] Leads to the value that is to blame.
     */
    #showUnanswered(outcome, pointer) {
        this.table.reading = undefined;
        showOutcome(outcome);
        markFault(pointer);
        this.#showScene();
    }

    /**
     * Gives true if the answer may change though the setup does not.
     * @param {AbortSignal} signal
     */
    async #ask(signal) {
        const setup = structuredClone(this.#setup);
        const meshes = sidesInUse(setup).flatMap((name) => meshesOf(bareShapeOf(setup[name])));
        const call = { method: "POST", body: requestOf(setup), signal };
        this.table.maker.meshes.recheck(meshes, () => this.#showScene());
        try {
            const answer = await fetchJson(this.#path, call);
            signal.throwIfAborted();
            this.#showAnswer(setup, answer);
            return meshes.length > 0;
        } catch (error) {
            const refusal = error instanceof Refusal ? error : new Refusal(0, messageOf(error));
            if (!signal.aborted) {
                this.#showRefusal(setup, refusal);
            }
            return meshes.length > 0 || refusal.mayPass;
        }
    }

    /**
     * @param {Setup} setup
     * @param {import("../wire.js").Answer} reply
     */
    #showAnswer(setup, reply) {
        const reading = READERS[setup.query](reply, setup);
        const { met, headline, detail } = reading;
        this.table.withhold(undefined);
        this.table.reading = reading;
        showOutcome({ tone: met ? "answer" : "good", headline, detail, status: "200", reply });
        markFault(undefined);
        this.#showScene();
    }

    /**
     * @param {Setup} setup
     * @param {Refusal} refusal
     */
    #showRefusal(setup, { status, message, problem }) {
        const pointer = problem?.pointer ?? "";
        const name = sideAt(pointer);
        const headline = status ? `Refused${culpritOf(setup, pointer)}` : "No answer";
        const outcome = { tone: "bad", headline, detail: message, reply: problem };
        this.table.withhold(name && blamesMeasure(pointer) ? setup[name] : undefined);
        this.#showUnanswered({ ...outcome, status: `${status || "none"}` }, pointer);
    }
}

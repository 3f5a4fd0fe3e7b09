// The playground: each change to the setup goes to the server, whose answer is drawn and listed.
import { RequestError, curlCommand, fetchJson, messageOf } from "../api.js";
import { byId, curlButton, onChoice, say } from "../dom.js";
import { Stage } from "../scene/stage.js";
import { meshesOf } from "../scene/stored_meshes.js";
import { READERS } from "./answers.js";
import { allowDragging } from "./dragging.js";
import { showOutcome, showRequest } from "./exchange.js";
import { blamesMeasure, culpritOf, sideAt, unfinishedIn } from "./faults.js";
import { markFault, showForm } from "./form.js";
import { RequestPacer } from "./request_pacer.js";
import { saveWork, savedWork } from "./saving.js";
import { bareShapeOf, firstSetup, requestOf, sidesInUse } from "./setup.js";
import { SetupScene } from "./setup_scene.js";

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
    #pacer = new RequestPacer(
        (signal) => this.#ask(signal),
        () => this.#showUnanswered(WAITING),
    );

    constructor() {
        this.scene = new SetupScene(this.#stage, this.#setup, () => this.#showScene());
        allowDragging(this.#stage, this, () => this.#showAll());
        showChoice("dimensions", this.#work.dimensions);
        showChoice("query", this.#setup.query);
        onChoice("drag-tool", (tool) => (this.turns = tool === "turn"));
        onChoice("dimensions", (dimensions) => this.#changeSpace(Number(dimensions)));
        onChoice("query", (query) => {
            this.#setup.query = query;
            this.#askAnew();
        });
        byId("playground-fit").addEventListener("click", () => this.scene.frame());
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
            this.scene.frame();
        }
    }

    leave() {
        this.#pacer.cancel();
    }

    /** @param {number} dimensions */
    #changeSpace(dimensions) {
        this.#work.dimensions = dimensions;
        this.#setup.query = this.scene.setup.query;
        this.scene.clear();
        this.scene = new SetupScene(this.#stage, this.#setup, () => this.#showScene());
        this.#askAnew();
        this.scene.frame();
    }

    /** For a change after which the last answer is not even close. */
    #askAnew() {
        this.#pacer.cancel();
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
            this.#pacer.cancel();
            this.#showUnanswered(unsent(this.#setup, unfinished), unfinished);
        } else {
            this.#pacer.renew();
        }
    }

    #showScene() {
        this.scene.showSetup();
        say(byId("playground-note"), this.scene.maker.notes.join(" "));
    }

    /**
     * @param {Outcome} outcome
     * @param {string} [pointer] Leads to the value that is to blame.
     */
    #showUnanswered(outcome, pointer) {
        this.scene.reading = undefined;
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
        this.scene.maker.meshes.recheck(meshes, () => this.#showScene());
        try {
            const answer = await fetchJson(this.#path, call);
            signal.throwIfAborted();
            this.#showAnswer(setup, answer);
            return meshes.length > 0;
        } catch (error) {
            const failure =
                error instanceof RequestError ? error : new RequestError(0, messageOf(error));
            if (!signal.aborted) {
                this.#showFailure(setup, failure);
            }
            return meshes.length > 0 || failure.mayPass;
        }
    }

    /**
     * @param {Setup} setup
     * @param {import("../wire.js").Answer} reply
     */
    #showAnswer(setup, reply) {
        const reading = READERS[setup.query](reply, setup);
        const { met, headline, detail } = reading;
        this.scene.withhold(undefined);
        this.scene.reading = reading;
        showOutcome({ tone: met ? "answer" : "good", headline, detail, status: "200", reply });
        markFault(undefined);
        this.#showScene();
    }

    /**
     * @param {Setup} setup
     * @param {RequestError} failure
     */
    #showFailure(setup, { status, message, problem }) {
        const pointer = problem?.pointer ?? "";
        const name = sideAt(pointer);
        const headline = status ? `Refused${culpritOf(setup, pointer)}` : "No answer";
        const outcome = { tone: "bad", headline, detail: message, reply: problem };
        this.scene.withhold(name && blamesMeasure(pointer) ? setup[name] : undefined);
        this.#showUnanswered({ ...outcome, status: `${status || "none"}` }, pointer);
    }
}

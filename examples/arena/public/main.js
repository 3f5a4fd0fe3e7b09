// The browser's side. It moves its own player at once and tells the server where it went, and it
// gives way whenever the server's epoch for that player is ahead of its own.
import { listen, pointer, readControls } from "./controls.js";
import {
    catchUp,
    facesOf,
    muzzleOf,
    RELOAD_SECONDS,
    RUN_SPEED,
    runnerAt,
    step,
    STEP_SECONDS,
} from "./movement.js";
import { connect } from "./network.js";
import { settings, showFrame, showStatus } from "./panel.js";
import { Stage } from "./stage.js";
import { Timeline } from "./timeline.js";
import { mix, subtract } from "./vector.js";

/** @import { Frame, Welcome } from "./messages.js" */

const CHEAT_SPEED = 3 * RUN_SPEED;

const now = () => performance.now() / 1000;

class Session {
    #timeline = new Timeline();
    #reloadedAt = 0;
    /** The server's time in the picture on the screen. */
    #shownTime = 0;

    /** @param {Welcome} welcome */
    constructor({ player, level }) {
        /** This player, as the server last told it. */
        this.player = player;
        this.runner = runnerAt(player.position, now());
        this.previous = player.position;
        this.faces = facesOf(level);
        this.stage = new Stage(level, player.id);
        listen(this.stage.canvas);
    }

    /** @param {Frame} frame */
    receive(frame) {
        const player = frame.players.find(({ id }) => id === this.player.id) ?? this.player;
        if (player.epoch > this.player.epoch) {
            if (player.corrections > this.player.corrections) {
                this.stage.showCorrection(this.runner.position, player.position);
            }
            this.runner = runnerAt(player.position, now());
            this.previous = player.position;
        }
        this.player = player;
        this.#timeline.add(frame);
        frame.tracers.forEach((tracer) => this.stage.showTracer(tracer));
        showFrame(frame, player);
    }

    simulate() {
        catchUp(this.runner, this.faces, now(), () => this.#step());
    }

    draw() {
        this.simulate();
        const fraction = Math.min((now() - this.runner.time) / STEP_SECONDS, 1);
        const position = mix(this.previous, this.runner.position, fraction);
        const { time, players } = this.#timeline.shown();
        this.#shownTime = time;
        const others = players.filter(({ id }) => id !== this.player.id);
        this.stage.draw({ ...this.player, position }, this.player.position, others);
        requestAnimationFrame(() => this.draw());
    }

    #step() {
        const { run, jump, fire } = readControls();
        const { speedCheat, wallCheat } = settings();
        const speed = speedCheat ? CHEAT_SPEED : RUN_SPEED;
        this.previous = this.runner.position;
        step(this.runner, this.faces, { run, jump, speed, throughWalls: wallCheat });
        send({ type: "move", to: this.runner.position, epoch: this.player.epoch });
        if (fire && this.runner.time >= this.#reloadedAt) {
            this.#reloadedAt = this.runner.time + RELOAD_SECONDS;
            const origin = muzzleOf(this.runner.position);
            const direction = subtract(this.stage.aim(pointer, origin[1]), origin);
            send({ type: "shot", origin, direction, at: this.#shownTime });
        }
    }
}

/** @type {Session | undefined} */
let session;

const send = connect(
    () => settings().roundTrip,
    (message) => {
        if (message.type === "welcome") {
            session = new Session(message);
            session.draw();
            setInterval(() => session?.simulate(), 1000 * STEP_SECONDS);
            showStatus("");
        } else {
            session?.receive(message);
        }
    },
    () => showStatus("The game server has gone. Start it again, then reload this page."),
);

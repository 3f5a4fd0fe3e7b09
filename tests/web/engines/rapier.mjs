// Rapier's kinematic character controller, with autostep and snapping to the ground.
import RAPIER from "@dimforge/rapier3d-compat";
import { LIFT_HALF_EXTENTS, liftCentre, yard } from "./level.mjs";
import { STEP_SECONDS } from "./play.mjs";

const GRAVITY = 20;
const RUN_SPEED = 6;
const JUMP_SPEED = 7;
const RADIUS = 0.4;
const HEIGHT = 1.8;

await RAPIER.init();

/** @param {number[]} coordinates */
function vector([x, y, z]) {
    return { x, y, z };
}

function makeWorld() {
    const world = new RAPIER.World(vector([0, -GRAVITY, 0]));
    const { vertices, triangles } = yard();
    world.createCollider(
        RAPIER.ColliderDesc.trimesh(
            new Float32Array(vertices.flat()),
            new Uint32Array(triangles.flat()),
        ),
    );
    const lift = world.createRigidBody(RAPIER.RigidBodyDesc.kinematicPositionBased());
    lift.setTranslation(vector(liftCentre(0)), true);
    const [width, height, depth] = LIFT_HALF_EXTENTS;
    world.createCollider(RAPIER.ColliderDesc.cuboid(width, height, depth), lift);
    return { world, lift };
}

/** @param {RAPIER.World} world */
function makeController(world) {
    const controller = world.createCharacterController(0.01);
    controller.enableAutostep(0.4, 0.2, false);
    controller.enableSnapToGround(0.4);
    controller.setMaxSlopeClimbAngle(Math.PI / 4);
    controller.setMinSlopeSlideAngle(Math.PI / 4);
    return controller;
}

/** @type {import("./play.mjs").Engine} */
export const rapier = {
    gravity: GRAVITY,
    shape: { type: "capsule", radius: RADIUS, height: HEIGHT },
    mover: {
        max_speed: 6.12,
        jump_height: 1.29,
        max_slope: 46,
        step_height: 0.4,
        wall_jumps: 3,
        wall_slide_speed: 0,
    },
    spawn(start) {
        const { world, lift } = makeWorld();
        const controller = makeController(world);
        const capsule = world.createCollider(
            RAPIER.ColliderDesc.capsule(HEIGHT / 2 - RADIUS, RADIUS),
        );
        capsule.setTranslation(vector(start));
        let centre = start;
        let rise = 0;
        let grounded = false;
        return ({ heading, jump }, time) => {
            lift.setNextKinematicTranslation(vector(liftCentre(time)));
            world.step();
            if (grounded && rise <= 0) {
                rise = jump ? JUMP_SPEED : 0;
            }
            rise -= GRAVITY * STEP_SECONDS;
            const velocity = [heading[0] * RUN_SPEED, rise, heading[1] * RUN_SPEED];
            controller.computeColliderMovement(
                capsule,
                vector(velocity.map((part) => part * STEP_SECONDS)),
            );
            const { x, y, z } = controller.computedMovement();
            centre = [centre[0] + x, centre[1] + y, centre[2] + z];
            capsule.setTranslation(vector(centre));
            grounded = controller.computedGrounded();
            return { centre, grounded };
        };
    },
};

// Calls into PhysX vehicle2, which has no Rust binding. The plain structs mirror `ffi.rs`.
// Wheels are ordered front left, front right, rear left, rear right.

#include "PxPhysicsAPI.h"
#include "vehicle2/PxVehicleAPI.h"

// vehicle2's functions work out the same rotations over and over. Inlined, they share them.
#if defined(__GNUC__)
#define INLINE_EVERY_CALL __attribute__((flatten))
#else
#define INLINE_EVERY_CALL
#endif

namespace hairpin {
using namespace physx;
using namespace physx::vehicle2;

constexpr PxU32 WHEELS = 4;
constexpr PxU32 MAX_GEARS = 8;
constexpr PxU32 MAX_TORQUE_POINTS = 8;
constexpr PxU32 REVERSE = 0, NEUTRAL = 1, FIRST = 2;

struct WheelParams {
    PxVec3 attachment;
    float radius, half_width, mass, inertia;
    float travel, stiffness, damping, sprung_mass, force_depth;
    float lateral_stiffness, longitudinal_stiffness, sliding_grip, rest_load, drive_share;
};

struct Params {
    float mass;
    PxVec3 inertia;
    WheelParams wheels[WHEELS];
    float anti_roll[2];
    float peak_torque, idle_speed, max_speed, engine_inertia, engine_braking, clutch_strength;
    PxU32 torque_points;
    float torque_curve[MAX_TORQUE_POINTS][2];
    PxU32 gears;
    float ratios[MAX_GEARS], shift_down[MAX_GEARS];
    float shift_up, reverse_ratio, shift_time, differential_bias;
};

struct WheelInput {
    PxVec3 ground_normal;
    float ground_offset, friction, steer, brake_torque;
    PxU32 on_ground;
};

struct Input {
    WheelInput wheels[WHEELS];
    // Those of the centre of mass.
    PxTransform pose;
    PxVec3 velocity, spin;
    PxVec3 force, torque, gravity;
    float throttle, clutch, min_longitudinal_speed, min_lateral_speed, dt;
    PxU32 reverse;
};

struct WheelOutput {
    PxVec3 tyre_force;
    float jounce, spin_speed, load, longitudinal_slip, lateral_slip;
    PxU32 touching, sticking;
};

struct Output {
    WheelOutput wheels[WHEELS];
    float engine_speed;
    PxI32 gear;
    PxVec3 velocity, spin;
    PxU32 constrained;
};

struct WheelState {
    float jounce, jounce_speed, separation, spin_speed, corrected_spin_speed, low_speed_time[2];
    bool sticking[2];
};

// What vehicle2 carries from one step to the next. The wheels' angles are kept on the Rust side.
struct State {
    WheelState wheels[WHEELS];
    float engine_speed;
    PxU32 gear, target_gear;
    float gear_switch_time, time_since_shift;
    bool shifting;
};

template <typename T> PxVehicleArrayData<T> view(T* items) { return PxVehicleArrayData<T>(items); }
template <typename T> PxVehicleArrayData<const T> read(const T* items) { return PxVehicleArrayData<const T>(items); }

inline PxVehicleSuspensionParams strut_at(PxVec3 attachment, float travel) {
    return {PxTransform(attachment), PxVec3(0, -1, 0), travel, PxTransform(PxIdentity)};
}

struct Vehicle {
    PxVehicleAxleDescription axles;
    PxVehicleRigidBodyParams body;
    PxVehicleWheelParams wheel[WHEELS];
    PxVehicleSuspensionParams suspension[WHEELS];
    PxVehicleSuspensionForceParams spring[WHEELS];
    PxVehicleSuspensionComplianceState compliance[WHEELS];
    PxVehicleTireForceParams tyre[WHEELS];
    PxVehicleAntiRollForceParams anti_roll[2];
    PxVehicleTireStickyParams sticky;
    PxVehicleEngineParams engine;
    PxVehicleGearboxParams gearbox;
    PxVehicleAutoboxParams autobox;
    PxVehicleClutchCommandResponseParams clutch;
    PxVehicleFourWheelDriveDifferentialParams differential;

    PxVehicleSuspensionState suspension_state[WHEELS];
    PxVehicleWheelRigidBody1dState wheel_state[WHEELS];
    PxVehicleTireStickyState sticky_state[WHEELS];
    PxVehicleEngineState engine_state;
    PxVehicleGearboxState gearbox_state;
    PxVehicleAutoboxState autobox_state;
    PxVehiclePhysXConstraints constraints;
    bool constrained;

    void tune_wheel(PxU32 i, const WheelParams& p) {
        // A resized wheel keeps its rim speed, and new springs start without a jolt.
        if (wheel[i].radius > 0) wheel_state[i].rotationSpeed *= wheel[i].radius / p.radius;
        suspension_state[i].setToDefault();
        wheel[i] = {p.radius, p.half_width, p.mass, p.inertia, 0.05f};
        suspension[i] = strut_at(p.attachment, p.travel);
        spring[i] = {p.stiffness, p.damping, p.sprung_mass};
        compliance[i].setToDefault();
        compliance[i].tireForceAppPoint = PxVec3(0, -p.force_depth, 0);
        tyre[i] = {2.0f, p.lateral_stiffness, p.longitudinal_stiffness, 0.0f,
                   {{0.0f, 1.0f}, {0.3f, 1.0f}, {1.0f, p.sliding_grip}}, p.rest_load, {{0.0f, 0.0f}, {4.0f, 4.0f}}};
        differential.torqueRatios[i] = differential.aveWheelSpeedRatios[i] = p.drive_share;
    }

    void tune_drivetrain(const Params& p) {
        engine.torqueCurve.clear();
        for (PxU32 i = 0; i < p.torque_points; i++) engine.torqueCurve.addPair(p.torque_curve[i][0], p.torque_curve[i][1]);
        engine.moi = p.engine_inertia;
        engine.peakTorque = p.peak_torque;
        engine.idleOmega = p.idle_speed;
        engine.maxOmega = p.max_speed;
        engine.dampingRateFullThrottle = 0.0f;
        engine.dampingRateZeroThrottleClutchEngaged = engine.dampingRateZeroThrottleClutchDisengaged = p.engine_braking;
        clutch.maxResponse = p.clutch_strength;

        gearbox.neutralGear = NEUTRAL;
        gearbox.nbRatios = FIRST + p.gears;
        gearbox.finalRatio = 1.0f;
        gearbox.switchTime = p.shift_time;
        gearbox.ratios[REVERSE] = -p.reverse_ratio;
        gearbox.ratios[NEUTRAL] = 0.0f;
        for (PxU32 i = 0; i < p.gears; i++) {
            gearbox.ratios[FIRST + i] = p.ratios[i];
            autobox.upRatios[FIRST + i] = p.shift_up;
            autobox.downRatios[FIRST + i] = p.shift_down[i];
        }
        autobox.latency = p.shift_time + 0.2f;
        gearbox_state.currentGear = PxMin(gearbox_state.currentGear, gearbox.nbRatios - 1);
        gearbox_state.targetGear = PxMin(gearbox_state.targetGear, gearbox.nbRatios - 1);

        for (PxU32 side = 0; side < 2; side++) {
            differential.frontWheelIds[side] = side;
            differential.rearWheelIds[side] = 2 + side;
        }
        // vehicle2 indexes out of bounds if an undriven axle has a bias.
        differential.frontBias = differential.frontTarget = p.wheels[0].drive_share > 0 ? p.differential_bias : 0;
        differential.rearBias = differential.rearTarget = p.wheels[2].drive_share > 0 ? p.differential_bias : 0;
        differential.centerBias = differential.centerTarget = 0;
        differential.rate = PX_VEHICLE_FOUR_WHEEL_DIFFERENTIAL_MAXIMUM_STRENGTH;
    }

    void step(const Input& in, Output& out) {
        PxVehicleRigidBodyState rigid;
        rigid.pose = in.pose;
        rigid.linearVelocity = rigid.previousLinearVelocity = in.velocity;
        rigid.angularVelocity = rigid.previousAngularVelocity = in.spin;
        rigid.externalForce = in.force;
        rigid.externalTorque = in.torque;

        PxVehicleEngineDriveThrottleCommandResponseState throttle = {in.throttle};
        PxU32 gear = in.reverse ? REVERSE : PxU32(PxVehicleEngineDriveTransmissionCommandState::eAUTOMATIC_GEAR);
        // The automatic goes by the revs, which say nothing of the speed while the clutch is open.
        if (in.clutch == 1.0f && !in.reverse && rigid.linearVelocity.magnitude() < 2.0f) gear = FIRST;
        PxVehicleAutoBoxUpdate(engine, gearbox, autobox, engine_state, gearbox_state, in.dt, gear, autobox_state,
                               throttle.commandResponse);
        PxVehicleGearCommandResponseUpdate(gear, gearbox, gearbox_state);
        PxVehicleClutchCommandResponseState clutch_response;
        PxVehicleClutchCommandResponseLinearUpdate(in.clutch, clutch, clutch_response);

        PxVehicleDifferentialState split;
        PxVehicleWheelConstraintGroupState locked_wheels;
        PxVehicleDifferentialStateUpdate(axles, differential, read(wheel_state), in.dt, split, locked_wheels);
        PxReal brakes[WHEELS];
        for (PxU32 i = 0; i < WHEELS; i++) brakes[i] = in.wheels[i].brake_torque;
        PxVehicleWheelActuationState actuation[WHEELS];
        auto actuation_view = view(actuation);
        PxVehicleEngineDriveActuationStateUpdate(axles, gearbox, read(brakes), throttle, gearbox_state, split,
                                                 clutch_response, actuation_view);

        PxVehicleSuspensionForce spring_force[WHEELS];
        PxVehicleTireForce tyre_force[WHEELS];
        const bool was_constrained = constrained;
        constrained = false;
        step_wheels(in, rigid, actuation, spring_force, tyre_force, out.wheels);
        if (constrained || was_constrained) PxVehicleConstraintsDirtyStateUpdate(constraints);

        PxVehicleSizedArrayData<const PxVehicleAntiRollForceParams> bars;
        bars.setDataAndCount(anti_roll, 2);
        PxVehicleAntiRollTorque roll_torque;
        PxVehicleAntiRollForceUpdate(read(suspension), bars, read(suspension_state), read(compliance), rigid, roll_torque);

        // vehicle2 keeps a stopped wheel locked under any brake at all, however hard the road turns it.
        for (PxU32 i = 0; i < WHEELS; i++) {
            const bool is_slipping = PxAbs(tyre_force[i].wheelTorque) > brakes[i];
            if (wheel_state[i].rotationSpeed == 0.0f && is_slipping) actuation[i].isBrakeApplied = false;
        }
        PxVehicleGearboxUpdate(gearbox, in.dt, gearbox_state);
        const PxVehicleClutchParams exact = {vehicle2::PxVehicleClutchAccuracyMode::eBEST_POSSIBLE, 0};
        PxVehicleClutchSlipState clutch_slip;
        auto wheel_view = view(wheel_state);
        PxVehicleEngineDrivetrainUpdate(axles, read(wheel), engine, exact, gearbox, read(brakes), read(actuation),
                                        read(tyre_force), gearbox_state, throttle, clutch_response, split,
                                        &locked_wheels, in.dt, wheel_view, engine_state, clutch_slip);

        PxVehicleRigidBodyUpdate(axles, body, read(spring_force), read(tyre_force), &roll_torque, in.dt, in.gravity, rigid);
        out.velocity = rigid.linearVelocity;
        out.spin = rigid.angularVelocity;
        out.constrained = constrained;

        for (PxU32 i = 0; i < WHEELS; i++) out.wheels[i].spin_speed = wheel_state[i].rotationSpeed;
        out.engine_speed = engine_state.rotationSpeed;
        out.gear = PxI32(gearbox_state.targetGear) - PxI32(NEUTRAL);
    }

    // These three are built from what varies, so that the compiler sees which rotations do nothing.
    PxVehicleSuspensionParams strut(PxU32 i) const {
        return strut_at(suspension[i].suspensionAttachment.p, suspension[i].suspensionTravelDist);
    }

    PxVehicleSuspensionComplianceState give(PxU32 i) const {
        return {0.0f, 0.0f, PxVec3(0, compliance[i].tireForceAppPoint.y, 0), PxVec3(0)};
    }

    static PxVehicleRoadGeometryState road(const WheelInput& w) {
        return {PxPlane(w.ground_normal, w.ground_offset), w.friction, PxVec3(0), w.on_ground != 0};
    }

    // Each stage is done for all four wheels before the next, so that the processor can overlap their divisions and roots.
    void step_wheels(const Input& in, const PxVehicleRigidBodyState& rigid, const PxVehicleWheelActuationState* actuation,
                     PxVehicleSuspensionForce* spring_force, PxVehicleTireForce* tyre_force, WheelOutput* out) {
        const PxVehicleFrame frame = {PxVehicleAxes::ePosZ, PxVehicleAxes::ePosX, PxVehicleAxes::ePosY};
        const PxVehicleSuspensionStateCalculationParams by_ray = {PxVehicleSuspensionJounceCalculationType::eRAYCAST, false};
        for (PxU32 i = 0; i < WHEELS; i++) {
            PxVehicleSuspensionStateUpdate(wheel[i], strut(i), by_ray, spring[i].stiffness, spring[i].damping, 0.0f,
                                           road(in.wheels[i]), rigid, in.dt, frame, in.gravity, suspension_state[i]);
        }
        for (PxU32 i = 0; i < WHEELS; i++) {
            PxVehicleSuspensionForceUpdate(strut(i), spring[i], road(in.wheels[i]), suspension_state[i], give(i), rigid,
                                           in.gravity, body.mass, spring_force[i]);
            // A fast rebound would otherwise pull the car down onto the road.
            if (spring_force[i].normalForce < 0) spring_force[i].setToDefault();
        }

        PxVehicleTireDirectionState directions[WHEELS];
        for (PxU32 i = 0; i < WHEELS; i++) {
            PxVehicleTireDirsUpdate(strut(i), in.wheels[i].steer, road(in.wheels[i]), give(i), rigid, frame, directions[i]);
        }
        PxVehicleTireSpeedState speeds[WHEELS];
        for (PxU32 i = 0; i < WHEELS; i++) {
            PxVehicleTireSlipSpeedsUpdate(wheel[i], strut(i), 0.0f, suspension_state[i], directions[i], rigid,
                                          road(in.wheels[i]), frame, speeds[i]);
        }
        PxVehicleTireSlipState slips[WHEELS];
        for (PxU32 i = 0; i < WHEELS; i++) {
            const float rolling = PxAbs(speeds[i].speedStates[PxVehicleTireDirectionModes::eLONGITUDINAL]);
            const float longitudinal = PxMax(in.min_longitudinal_speed - rolling, 0.1f);
            const PxVehicleTireSlipParams denominators = {PxMax(in.min_lateral_speed - rolling, 0.1f), longitudinal, longitudinal};
            PxVehicleTireSlipsUpdate(wheel[i], denominators, actuation[i], speeds[i], wheel_state[i], slips[i]);
        }
        PxVehicleTireGripState grip[WHEELS];
        for (PxU32 i = 0; i < WHEELS; i++) {
            PxVehicleTireGripUpdate(tyre[i], road(in.wheels[i]), suspension_state[i], spring_force[i], slips[i], grip[i]);
            PxVehicleTireStickyStateUpdate(axles, wheel[i], sticky, read(actuation), grip[i], speeds[i], wheel_state[i], in.dt,
                                           sticky_state[i]);
            PxVehicleTireSlipsAccountingForStickyStatesUpdate(sticky_state[i], slips[i]);
            // The tyre model divides by the load.
            if (grip[i].load < 1.0f) grip[i].setToDefault();
        }
        for (PxU32 i = 0; i < WHEELS; i++) {
            PxVehicleTireForcesUpdate(wheel[i], strut(i), tyre[i], give(i), grip[i], directions[i], slips[i], {0.0f}, rigid,
                                      tyre_force[i]);
        }

        for (PxU32 i = 0; i < WHEELS; i++) {
            const PxVehiclePhysXConstraintState& rows = constrain_wheel(i, in.wheels[i], directions[i], rigid);
            out[i].tyre_force = tyre_force[i].forces[0] + tyre_force[i].forces[1];
            out[i].jounce = suspension_state[i].jounce;
            out[i].load = grip[i].load;
            out[i].longitudinal_slip = slips[i].slips[PxVehicleTireDirectionModes::eLONGITUDINAL];
            out[i].lateral_slip = slips[i].slips[PxVehicleTireDirectionModes::eLATERAL];
            out[i].touching = in.wheels[i].on_ground && PxVehicleIsWheelOnGround(suspension_state[i]);
            out[i].sticking = rows.tireActiveStatus[0];
        }
    }

    // Sets the solver's rows for a wheel's bump stop and its sticking tyre.
    const PxVehiclePhysXConstraintState& constrain_wheel(PxU32 i, const WheelInput& w,
                                                         const PxVehicleTireDirectionState& directions,
                                                         const PxVehicleRigidBodyState& rigid) {
        const PxVehiclePhysXSuspensionLimitConstraintParams bump_stop = {
            0.0f, PxVehiclePhysXSuspensionLimitConstraintParams::eROAD_GEOMETRY_NORMAL};
        PxVehiclePhysXConstraintState& rows = constraints.constraintStates[i];
        PxVehiclePhysXConstraintStatesUpdate(strut(i), bump_stop, suspension_state[i], give(i), w.ground_normal,
                                             sticky.stickyParams[0].damping, sticky.stickyParams[1].damping, directions,
                                             sticky_state[i], rigid, rows);
        // The solver undoes this depth in one step, which from a deep landing would launch the car.
        rows.suspGeometricError = PxMax(rows.suspGeometricError, -0.01f);
        constrained |= rows.suspActiveStatus || rows.tireActiveStatus[0] || rows.tireActiveStatus[1];
        return rows;
    }
};

extern "C" {

Vehicle* hairpin_vehicle_create(PxPhysics* physics, PxRigidDynamic* actor) {
    Vehicle* v = new Vehicle();
    const PxU32 ids[WHEELS] = {0, 1, 2, 3};
    v->axles.setToDefault();
    v->axles.addAxle(2, ids);
    v->axles.addAxle(2, ids + 2);
    v->differential.setToDefault();
    for (auto& axis : v->sticky.stickyParams) {
        axis.thresholdSpeed = 1.0f;
        axis.thresholdTime = 0.1f;
        axis.damping = 6.0f;
    }
    PxVehicleConstraintsCreate(v->axles, *physics, *actor, v->constraints);
    return v;
}

void hairpin_vehicle_destroy(Vehicle* v) {
    PxVehicleConstraintsDestroy(v->constraints);
    delete v;
}

void hairpin_vehicle_tune(Vehicle* v, const Params* p) {
    v->body.mass = p->mass;
    v->body.moi = p->inertia;
    for (PxU32 i = 0; i < WHEELS; i++) v->tune_wheel(i, p->wheels[i]);
    for (PxU32 axle = 0; axle < 2; axle++) v->anti_roll[axle] = {2 * axle, 2 * axle + 1, p->anti_roll[axle]};
    v->tune_drivetrain(*p);
}

// Sets the wheels, gear and engine as if the car had been rolling forward at `speed`.
void hairpin_vehicle_reset(Vehicle* v, float speed) {
    for (PxU32 i = 0; i < WHEELS; i++) {
        v->suspension_state[i].setToDefault();
        v->sticky_state[i].setToDefault();
        v->wheel_state[i].setToDefault();
        v->wheel_state[i].rotationSpeed = speed / v->wheel[i].radius;
    }
    const float spin = v->wheel_state[0].rotationSpeed;
    PxU32 gear = FIRST;
    while (gear + 1 < v->gearbox.nbRatios && spin * v->gearbox.ratios[gear] > v->autobox.upRatios[gear] * v->engine.maxOmega) gear++;
    v->gearbox_state.setToDefault();
    v->gearbox_state.currentGear = v->gearbox_state.targetGear = gear;
    v->autobox_state.setToDefault();
    v->engine_state.rotationSpeed = PxClamp(spin * v->gearbox.ratios[gear], v->engine.idleOmega, v->engine.maxOmega);
}

void hairpin_vehicle_save(const Vehicle* v, State* s) {
    for (PxU32 i = 0; i < WHEELS; i++) {
        const PxVehicleSuspensionState& spring = v->suspension_state[i];
        const PxVehicleWheelRigidBody1dState& wheel = v->wheel_state[i];
        const PxVehicleTireStickyState& sticky = v->sticky_state[i];
        s->wheels[i] = {spring.jounce, spring.jounceSpeed, spring.separation,
                        wheel.rotationSpeed, wheel.correctedRotationSpeed,
                        {sticky.lowSpeedTime[0], sticky.lowSpeedTime[1]},
                        {sticky.activeStatus[0], sticky.activeStatus[1]}};
    }
    s->engine_speed = v->engine_state.rotationSpeed;
    s->gear = v->gearbox_state.currentGear;
    s->target_gear = v->gearbox_state.targetGear;
    s->gear_switch_time = v->gearbox_state.gearSwitchTime;
    s->time_since_shift = v->autobox_state.timeSinceLastShift;
    s->shifting = v->autobox_state.activeAutoboxGearShift;
}

void hairpin_vehicle_restore(Vehicle* v, const State* s) {
    for (PxU32 i = 0; i < WHEELS; i++) {
        const WheelState& w = s->wheels[i];
        v->suspension_state[i] = {w.jounce, w.jounce_speed, w.separation};
        v->wheel_state[i] = {w.spin_speed, w.corrected_spin_speed, 0.0f};
        v->sticky_state[i] = {{w.low_speed_time[0], w.low_speed_time[1]}, {w.sticking[0], w.sticking[1]}};
    }
    // The car may have been given fewer gears since.
    const PxU32 top = v->gearbox.nbRatios - 1;
    v->engine_state = {s->engine_speed};
    v->gearbox_state = {PxMin(s->gear, top), PxMin(s->target_gear, top), s->gear_switch_time};
    v->autobox_state = {s->time_since_shift, s->shifting};
    // Makes the next step hand PhysX its constraint rows, whatever they were before.
    v->constrained = true;
}

INLINE_EVERY_CALL void hairpin_vehicle_step(Vehicle* v, const Input* in, Output* out) { v->step(*in, *out); }

void hairpin_vehicle_struct_sizes(size_t* sizes) {
    sizes[0] = sizeof(Params);
    sizes[1] = sizeof(Input);
    sizes[2] = sizeof(Output);
    sizes[3] = sizeof(State);
}
}
}  // namespace hairpin

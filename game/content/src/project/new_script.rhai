// These top lines say what the script is, and what can be tuned in it.
description("Every lap earns a boost.");
parameter("boost_s", 2.0, 0.0, 10.0, "How long the boost lasts.");

// A function whose name starts with on_ is called when that happens.
fn on_lap(car, seconds) {
    boost(car, param.boost_s);
    print(`${car.name} took ${seconds.round()} s`);
}
